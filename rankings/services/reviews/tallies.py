"""The only code that writes tallies. Callers are in a transaction, after `begin_change`.

Adding and subtracting are SQL, because the ORM cannot add a query's counts to existing rows.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.utils import timezone

from rankings.models.review import Review, ReviewQuerySet
from rankings.models.tally import STAR_FIELDS, Tally

_COUNTS = ", ".join(
    f"COUNT(*) FILTER (WHERE rating = {rating}) AS {field}"
    for rating, field in enumerate(STAR_FIELDS, 1)
)
_TOTAL = " + ".join(f"rankings_tally.{field}" for field in STAR_FIELDS)
_ADD = f"""
    INSERT INTO rankings_tally (counted_since, entity_id, year, {", ".join(STAR_FIELDS)})
    SELECT %s, entity_id, year, {_COUNTS} FROM ({{reviews}}) AS review GROUP BY entity_id, year
    ON CONFLICT (entity_id, year) DO UPDATE
    SET {", ".join(f"{field} = rankings_tally.{field} + excluded.{field}" for field in STAR_FIELDS)}
"""
_SUBTRACT = f"""
    UPDATE rankings_tally
    SET {", ".join(f"{field} = rankings_tally.{field} - gone.{field}" for field in STAR_FIELDS)}
    FROM (
        SELECT entity_id, year, {_COUNTS} FROM ({{reviews}}) AS review GROUP BY entity_id, year
    ) AS gone
    WHERE rankings_tally.entity_id = gone.entity_id AND rankings_tally.year = gone.year
    RETURNING rankings_tally.entity_id, {_TOTAL}
"""
_NO_STARS = dict.fromkeys(STAR_FIELDS, 0)
_MOST_IDS = 5000  # In one query.


def count_reviews(reviews: ReviewQuerySet) -> None:
    """Add the visible ones of these new reviews to their tallies."""
    _run(_ADD, reviews, _now())


def count_review(review: Review) -> None:
    """The same for one new visible review, without the time that building a query takes."""
    one = "SELECT %s AS entity_id, %s AS year, %s AS rating"
    with connection.cursor() as cursor:
        cursor.execute(
            _ADD.format(reviews=one), [_now(), review.entity_id, review.year, review.rating]
        )


@contextmanager
def recounting(reviews: ReviewQuerySet) -> Iterator[None]:
    """Keep the tallies exact through whatever the block does to `reviews`.

    They are counted out before it and in after it, so the block must not change what the
    queryset selects by, other than by deleting.
    """
    emptied = [entity for entity, left in _run(_SUBTRACT, reviews) if not left]
    yield
    count_reviews(reviews)
    for start in range(0, len(emptied), _MOST_IDS):
        Tally.objects.filter(entity__in=emptied[start : start + _MOST_IDS], **_NO_STARS).delete()


def rebuild_tally(entity_id: int, year: int) -> None:
    """Count one tally anew from its reviews, whatever it says now."""
    tally = Tally.objects.filter(entity_id=entity_id, year=year)
    reviews = Review.objects.filter(entity_id=entity_id, year=year).visible()
    if reviews.exists():
        tally.update(**_NO_STARS)  # It keeps its `counted_since`.
        count_reviews(reviews)
    else:
        tally.delete()


def _now() -> str | None:
    return connection.ops.adapt_datetimefield_value(timezone.now())


def _run(statement: str, reviews: ReviewQuerySet, *leading: Any) -> list[Any]:
    query = reviews.visible().order_by().values("entity_id", "year", "rating").query
    try:
        selection, parameters = query.sql_with_params()
    except EmptyResultSet:
        return []
    with connection.cursor() as cursor:
        cursor.execute(statement.format(reviews=selection), [*leading, *parameters])
        return list(cursor.fetchall()) if cursor.description else []
