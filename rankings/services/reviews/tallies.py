"""The only code that writes tallies. Callers are in a transaction, after `begin_change`.

A review's rating and its answers are counted together, by the same statements. Those are SQL,
because the ORM cannot add a query's counts to existing rows.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.utils import timezone

from rankings.models import AnswerTally, Category, Question, Review, Tally
from rankings.models.review import ReviewQuerySet
from rankings.models.tally import STAR_FIELDS
from reviewsite.compiled import Rows, compiled_once

_COUNTS = ", ".join(
    f"COUNT(*) FILTER (WHERE rating = {rating}) AS {field}"
    for rating, field in enumerate(STAR_FIELDS, 1)
)
_NO_STARS = dict.fromkeys(STAR_FIELDS, 0)
_MOST_IDS = 5000  # In one query.


@dataclass(frozen=True)
class _Kind:
    """A table of tallies, and what it counts."""

    model: type[Tally | AnswerTally]
    key: str
    ratings: str  # Rows with the key's columns and a rating, made from a query of reviews.

    def add(self, reviews: str) -> str:
        return self._add_counts(self._counted(reviews))

    def add_anothers(self) -> str:
        """Its last parameters are the entity that gains, and the one whose counts it gains."""
        columns = ", ".join([self.key.replace("entity_id", "%s"), *STAR_FIELDS])
        return self._add_counts(f"{columns} FROM {self.model._meta.db_table} WHERE entity_id = %s")

    def subtract(self, reviews: str) -> str:
        """Gives each changed tally's entity, and how many it still counts."""
        tally = self.model._meta.db_table
        return f"""
            UPDATE {tally}
            SET {", ".join(f"{field} = {tally}.{field} - gone.{field}" for field in STAR_FIELDS)}
            FROM (SELECT {self._counted(reviews)}) AS gone
            WHERE {" AND ".join(f"{tally}.{name} = gone.{name}" for name in self.key.split(", "))}
            RETURNING {tally}.entity_id, {" + ".join(f"{tally}.{field}" for field in STAR_FIELDS)}
        """

    def delete_empty(self, entity_ids: list[int]) -> None:
        for start in range(0, len(entity_ids), _MOST_IDS):
            some = entity_ids[start : start + _MOST_IDS]
            self.model.objects.filter(entity__in=some, **_NO_STARS).delete()

    def _add_counts(self, counts: str) -> str:
        return f"""
            INSERT INTO {self.model._meta.db_table} AS tally
                (counted_since, {self.key}, {", ".join(STAR_FIELDS)})
            SELECT %s, {counts}
            ON CONFLICT ({self.key}) DO UPDATE
            SET {", ".join(f"{field} = tally.{field} + excluded.{field}" for field in STAR_FIELDS)}
        """

    def _counted(self, reviews: str) -> str:
        # The limit keeps SQLite from reading every review in the groups' order, to find a few.
        fence = " LIMIT -1" if connection.vendor == "sqlite" else ""
        given = self.ratings % f"{reviews}{fence}"
        return f"{self.key}, {_COUNTS} FROM ({given}) AS given GROUP BY {self.key}"


_RATINGS = _Kind(Tally, "entity_id, year", "%s")
_ANSWERS = _Kind(
    AnswerTally,
    "entity_id, question_id, year",
    """
    SELECT entity_id, question_id, year, answer.rating
    FROM (%s) AS review JOIN rankings_answer AS answer ON answer.review_id = review.id
    """,
)


def count_reviews(reviews: ReviewQuerySet) -> None:
    """Add the visible ones of these new reviews to their tallies. Store their answers first."""
    if selection := _select(reviews):
        _add(_kinds_in_use(), *selection)


def count_review(review: Review, *, has_answers: bool = False) -> None:
    """The same for one new visible review, without the time that building a query takes."""
    _add(
        [_RATINGS, _ANSWERS] if has_answers else [_RATINGS],
        "SELECT %s AS id, %s AS entity_id, %s AS year, %s AS rating",
        (review.pk, review.entity_id, review.year, review.rating),
    )


@contextmanager
def recounting(reviews: ReviewQuerySet) -> Iterator[None]:
    """Keep the tallies exact through whatever the block does to `reviews` or their answers.

    They are counted out before it and in after it, so the block must not change what the
    queryset selects by.
    """
    emptied = _subtract(reviews)
    yield
    count_reviews(reviews)
    for kind, entity_ids in emptied.items():
        kind.delete_empty(entity_ids)


def count_out(reviews: ReviewQuerySet) -> None:
    """Take reviews that are about to be deleted out of their tallies."""
    for kind, entity_ids in _subtract(reviews).items():
        kind.delete_empty(entity_ids)


def move_tallies(entity_id: int, *, to: int) -> None:
    """For when all of an entity's reviews go to another."""
    for kind in _kinds_in_use():
        with connection.cursor() as cursor:
            cursor.execute(kind.add_anothers(), [_now(), to, entity_id])
        kind.model.objects.filter(entity=entity_id).delete()


def rebuild_tallies(entity_id: int, year: int) -> None:
    """Count one entity's year anew from its reviews, whatever its tallies say now."""
    kinds = _kinds_in_use()
    for kind in kinds:  # They keep their `counted_since`.
        kind.model.objects.filter(entity=entity_id, year=year).update(**_NO_STARS)
    count_reviews(Review.objects.filter(entity=entity_id, year=year))
    for kind in kinds:
        kind.delete_empty([entity_id])


def replace_tallies(category: Category) -> None:
    """Count all of its reviews anew, as if they had just been imported."""
    for kind in _kinds_in_use():
        kind.model.objects.filter(entity__in=category.entities.values("pk")).delete()
    count_reviews(Review.objects.filter(entity__category=category))


def _kinds_in_use() -> list[_Kind]:
    """A site without questions is spared the search for its reviews' answers."""
    return [_RATINGS, _ANSWERS] if _any_question() else [_RATINGS]


@compiled_once
def _any_question() -> Rows:
    return Question.objects.order_by().values("pk")[:1]


def _select(reviews: ReviewQuerySet) -> tuple[str, tuple[Any, ...]] | None:
    query = reviews.visible().order_by().values("id", "entity_id", "year", "rating").query
    try:
        return query.sql_with_params()
    except EmptyResultSet:
        return None


def _subtract(reviews: ReviewQuerySet) -> dict[_Kind, list[int]]:
    """Returns the entities that are left with an empty tally."""
    emptied = {}
    if selection := _select(reviews):
        query, parameters = selection
        with connection.cursor() as cursor:
            for kind in _kinds_in_use():
                cursor.execute(kind.subtract(query), parameters)
                emptied[kind] = sorted({entity for entity, left in cursor if not left})
    return emptied


def _add(kinds: list[_Kind], reviews: str, parameters: tuple[Any, ...]) -> None:
    with connection.cursor() as cursor:
        for kind in kinds:
            cursor.execute(kind.add(reviews), [_now(), *parameters])


def _now() -> str | None:
    return connection.ops.adapt_datetimefield_value(timezone.now())
