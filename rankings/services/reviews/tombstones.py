"""What is kept of deleted things, so that no import brings them back unasked.

Call the `remember` functions before deleting.
"""

from django.db.models import Case, F, Q, TextField, When
from django.db.models.functions import Cast

from rankings.models import DeletedEntity, DeletedReview, Entity, Import, Review
from rankings.models.entity import EntityQuerySet
from rankings.models.review import SHOWN_AUTHOR, ReviewQuerySet
from rankings.services.bulk import insert_rows, insert_selected
from rankings.services.reviews.identity import fingerprint
from rankings.services.reviews.known_fields import known_of_reviews

_OF_ENTITY = ("category_id", "external_id", "name", "city", "region")


def remember_deleted_reviews(batch: ReviewQuerySet, *, with_entity: bool = False) -> None:
    """`with_entity` says that they go only because their entity does."""
    # Not a visitor's review: restored from a file, its author could not edit or delete it.
    imported_and_shown = When(status=Review.Status.VISIBLE, user=None, then=int(with_entity))
    copied = {
        "category_id": "entity__category",
        "entity_external_id": "entity__external_id",
        "key": "key",
        "reviewer": "reviewer",
        "written_at": Cast("written_at", TextField()),  # It goes back in as it is, unparsed.
        "known": known_of_reviews(Import.objects.filter(pk__in=batch.values("imported_by"))),
        "restorable": Case(imported_and_shown, default=0),
        "rating": "rating",
    }
    # They pass through Python, because neither database has the fingerprint's hash.
    found = batch.values_list(*copied.values(), SHOWN_AUTHOR, "title", "text").iterator(500)
    rows = [(*row[:-3], fingerprint(*row[-4:])) for row in found]
    insert_rows(DeletedReview._meta.db_table, [*copied, "fingerprint"], rows)


def remember_deleted_entities(entities: EntityQuerySet) -> None:
    """Also remembers the entities that were merged into these, which are deleted with them."""
    pks = entities.values("pk")
    rows = Entity.objects.filter(Q(pk__in=pks) | Q(merged_into__in=pks))
    insert_selected(DeletedEntity, rows, **{name: F(name) for name in _OF_ENTITY})


def deleted_entities(category_id: int) -> dict[str, Entity]:
    """An unsaved entity for each deleted id. If an id was deleted twice, the later one counts."""
    rows = DeletedEntity.objects.filter(category=category_id).order_by("pk").values(*_OF_ENTITY)
    return {row["external_id"]: Entity(**row) for row in rows}
