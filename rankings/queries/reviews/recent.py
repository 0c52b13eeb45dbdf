"""The site's latest reviews."""

from collections.abc import Collection

from rankings.models import Review
from rankings.models.review import ReviewQuerySet
from rankings.queries.reviews.labels import load_labels
from reviewsite.compiled import Rows, compiled_once

_MOST_READ = 60


def recent_reviews(most: int) -> list[Review]:
    """The latest that have a text, one for an entity."""
    by_entity: dict[int, int] = {}
    for pk, entity in _latest.sliced(slice(_MOST_READ)):
        by_entity.setdefault(entity, pk)
    ids = list(by_entity.values())[:most]
    reviews = sorted(_with_entities(ids), key=lambda review: ids.index(review.pk))
    load_labels(reviews)
    return reviews


@compiled_once
def _latest() -> Rows:
    with_text = Review.objects.visible().filter(text__gt="")
    return with_text.order_by("-written_at").values_list("pk", "entity")


@compiled_once
def _with_entities(ids: Collection[int]) -> ReviewQuerySet:
    reviews = Review.objects.visible().filter(pk__in=ids).select_related("entity__category")
    own = (field.name for field in Review._meta.concrete_fields)
    return reviews.only(
        *own, "entity__name", "entity__search_name", "entity__category__stored_relations"
    )
