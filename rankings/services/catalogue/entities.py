"""Adding, editing and removing entities."""

from collections.abc import Collection

from django.db import transaction

from rankings.models import DeletedReview, Entity, Notice, Review
from rankings.models.entity import EntityQuerySet
from rankings.services.reviews.deletion import delete_reviews
from rankings.services.reviews.tombstones import remember_deleted_entities
from rankings.services.validation import refuse_invalid
from rankings.services.write_lock import begin_change
from reviewsite.refusals import Refusal


@transaction.atomic
def save_entity(entity: Entity, *, changed: Collection[str] | None = None) -> Entity:
    """With `changed`, its other fields keep whatever was saved since it was read."""
    begin_change(entity.category_id, entities=True)
    stored = Entity.objects.listed().filter(pk=entity.pk).first()
    if entity.pk and stored is None:
        raise Refusal(f"{entity} has been merged or deleted meanwhile, so nothing was saved.")
    if stored and changed is not None:
        names = {field.name for field in Entity._meta.concrete_fields}
        entity.refresh_from_db(fields=names.difference(changed))
    if stored and stored.category_id != entity.category_id:
        raise Refusal("An entity cannot move to another category.", field="category")
    entity.derive_fields()
    refuse_invalid(entity)
    entity.save()
    if stored and stored.external_id != entity.external_id:
        DeletedReview.objects.filter(
            category=entity.category_id, entity_external_id=stored.external_id
        ).update(entity_external_id=entity.external_id)
    return entity


@transaction.atomic
def delete_entities(entities: EntityQuerySet) -> None:
    """Delete them with their reviews. Published editions keep their rows, without a name."""
    begin_change(*entities.order_by().values_list("category", flat=True).distinct(), entities=True)
    delete_reviews(Review.objects.filter(entity__in=entities), telling=Notice.Kind.DELISTED)
    remember_deleted_entities(entities)
    entities.delete()
