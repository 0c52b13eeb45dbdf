"""What is kept of deleted things, so that no import brings them back unasked.

Call the `remember` functions before deleting.
"""

from django.db.models import Q

from rankings.models import DeletedEntity, DeletedReview, Entity, Import, Review
from rankings.models.entity import EntityQuerySet
from rankings.models.review import SHOWN_AUTHOR, ReviewQuerySet
from rankings.services.reviews.identity import fingerprint
from rankings.services.reviews.known_fields import known_of_reviews

_OF_ENTITY = ("category_id", "external_id", "name", "city", "region")


def remember_deleted_reviews(reviews: ReviewQuerySet, *, with_entity: bool = False) -> None:
    """`with_entity` says that they go only because their entity does."""
    known = known_of_reviews(Import.objects.filter(pk__in=reviews.values("imported_by")))
    rows = reviews.annotate(known=known, shown_name=SHOWN_AUTHOR).values_list(
        *("entity__category", "entity__external_id", "key", "reviewer", "written_at", "known"),
        *("status", "user", "rating", "shown_name", "title", "text"),
        named=True,
    )
    DeletedReview.objects.bulk_create(
        DeletedReview(
            category_id=row.entity__category,
            entity_external_id=row.entity__external_id,
            key=row.key,
            reviewer=row.reviewer,
            written_at=row.written_at,
            rating=row.rating,
            known=row.known,
            fingerprint=fingerprint(row.rating, row.shown_name, row.title, row.text),
            # Not a visitor's review: restored from a file, its author could not edit or delete it.
            restorable=with_entity and row.status == Review.Status.VISIBLE and not row.user,
        )
        for row in rows
    )


def remember_deleted_entities(entities: EntityQuerySet) -> None:
    """Also remembers the entities that were merged into these, which are deleted with them."""
    pks = entities.values("pk")
    rows = Entity.objects.filter(Q(pk__in=pks) | Q(merged_into__in=pks)).values(*_OF_ENTITY)
    DeletedEntity.objects.bulk_create(DeletedEntity(**row) for row in rows)


def deleted_entities(category_id: int) -> dict[str, Entity]:
    """An unsaved entity for each deleted id. If an id was deleted twice, the later one counts."""
    rows = DeletedEntity.objects.filter(category=category_id).order_by("pk").values(*_OF_ENTITY)
    return {row["external_id"]: Entity(**row) for row in rows}
