"""Adding, editing, locking, closing and removing entities."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import OuterRef, Subquery

from rankings.models import CategoryState, DeletedReview, Entity, Review
from rankings.models.entity import EntityQuerySet
from rankings.services.cascade import delete_rows
from rankings.services.catalogue.fact_values import begin_losing_values
from rankings.services.catalogue.levels import check_levels
from rankings.services.representatives.conflicts import check_impartial
from rankings.services.reviews.deletion import delist_reviews
from rankings.services.reviews.tombstones import remember_deleted_entities
from rankings.services.site.staff_log import log_actions
from rankings.services.validation import keep_only_changes, refuse_invalid
from rankings.services.write_lock import begin_change
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal


@transaction.atomic
def save_entity(entity: Entity, *, changed: Collection[str] | None = None) -> Entity:
    """With `changed`, its other fields keep whatever was saved since it was read."""
    begin_change(entity.category_id, entities=True)
    stored = Entity.objects.listed().filter(pk=entity.pk).first()
    if entity.pk and stored is None:
        raise Refusal(f"{entity} has been merged or deleted meanwhile, so nothing was saved.")
    if stored:
        keep_only_changes(entity, changed)
        entity.keep_name(stored.name, external_id=stored.external_id)
    if stored and stored.website != entity.website and "website_is_theirs" not in (changed or ()):
        entity.website_is_theirs = False
    if stored and stored.category_id != entity.category_id:
        raise Refusal("An entity cannot move to another category.", field="category")
    entity.derive_fields()
    refuse_invalid(entity)
    check_levels(entity)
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
    delist_reviews(Review.objects.filter(entity__in=entities))
    remember_deleted_entities(entities)
    begin_losing_values(entities)
    delete_rows(entities)


def set_locked(*, entities: EntityQuerySet, locked: bool, by: User) -> int:
    """Returns how many changed."""
    action = "Locked an entity" if locked else "Unlocked an entity"
    return _update(entities, {"locked": locked}, action=action, by=by)


def set_closed_since(*, entities: EntityQuerySet, year: int | None, by: User) -> int:
    """Without a year they are open again. Returns how many changed."""
    first = entities.first()
    state = f"closed since {first.category.calendar.label(year)}" if year and first else "open"
    action = f"Marked an entity as {state}"
    return _update(entities, {"closed_since": year}, action=action, by=by)


@transaction.atomic
def _update(entities: EntityQuerySet, values: dict[str, object], *, action: str, by: User) -> int:
    begin_change(*entities.order_by().values_list("category", flat=True).distinct(), entities=True)
    check_impartial(by, entities.values("pk"))
    changing = entities.listed().exclude(**values)
    log_actions(by=by, action=action, targets=changing.only("name", "category"))
    version = CategoryState.objects.filter(pk=OuterRef("category")).values("entities_version")
    return changing.update(**values, version=Subquery(version))
