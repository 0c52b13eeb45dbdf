"""Call these before deleting, so that no import brings back what was deleted."""

from rankings.models import DeletedReview
from rankings.models.entity import EntityQuerySet
from rankings.models.imports import DeletedEntity
from rankings.models.review import ReviewQuerySet
from rankings.services.imports.identity import SHOWN_AUTHOR, fingerprint


def remember_deleted_reviews(reviews: ReviewQuerySet) -> None:
    rows = reviews.values_list(
        *("entity__category", "entity__external_id", "key", "reviewer", "written_at"),
        *("rating", SHOWN_AUTHOR, "title", "text"),
    )
    DeletedReview.objects.bulk_create(
        DeletedReview(
            category_id=category,
            entity_external_id=entity,
            key=key,
            reviewer=reviewer,
            written_at=written_at,
            fingerprint=fingerprint(*content),
        )
        for category, entity, key, reviewer, written_at, *content in rows
    )


def remember_deleted_entities(entities: EntityQuerySet) -> None:
    """Those that were merged into them go too, and are remembered too."""
    doomed = entities.model.objects.filter(pk__in=entities.values("pk")) | (
        entities.model.objects.filter(merged_into__in=entities.values("pk"))
    )
    rows = doomed.values("category_id", "external_id", "name", "city", "region")
    DeletedEntity.objects.bulk_create(DeletedEntity(**row) for row in rows)
