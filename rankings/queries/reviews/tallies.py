"""A category's tallies, as the arrays that the maths works on."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from django.db import connection
from django.db.models import Exists, F, Min, OuterRef, QuerySet, Sum, Value

from rankings.models import AnswerTally, Category, CategoryState, Entity, Tally
from rankings.models.tally import REVIEW_COUNT, STAR_FIELDS
from rankings.scoring.arrays import NOT_FOUND, find
from rankings.scoring.stars import NEVER, History, Ints

HAS_REVIEWS = Exists(Tally.objects.filter(entity=OuterRef("pk")))  # A filter of entities.


class TieOrder(NamedTuple):
    """Entities equal in rank and reviews are listed by this. Sort in Python: databases differ."""

    search_name: str
    external_id: str


class ReviewSpan(NamedTuple):
    first_year: int
    counted_since: datetime  # When the site first held one. An import brings earlier years.
    reviews: int


@dataclass(frozen=True)
class Tallies:
    """The reviewed entities, in `TieOrder`."""

    entity_ids: Ints
    history: History

    def rows_of(self, ids: Ints) -> Ints:
        """The row of each of these entities, or `NOT_FOUND`."""
        return find(ids, self.entity_ids)


def load_tallies(category: Category, *, summed_through: int | None = None) -> Tallies:
    """The star counts of the reviews' own ratings.

    With `summed_through`, the database adds up the years through that one. That is quicker, and
    serves for ranking that year without time decay.
    """
    entities = Entity.objects.filter(category=category)
    table = _star_counts(entities, {None}, summed_through)
    ids, closed_since = in_tie_order(entities.filter(HAS_REVIEWS))
    return Tallies(ids, _history(table, ids, closed_since))


def load_histories(
    entities: QuerySet[Entity],
    question_ids: Collection[int | None],
    *,
    ids: Ints,
    closed_since: Ints,
    summed_through: int | None = None,
) -> dict[int | None, History]:
    """Several questions' star counts, with a row for each of `ids`. None is the rating itself."""
    if not question_ids:
        return {}
    table = _star_counts(entities, question_ids, summed_through)
    return {
        key: _history(table[table[:, 0] == (key or 0)], ids, closed_since) for key in question_ids
    }


def in_tie_order(entities: QuerySet[Entity]) -> tuple[Ints, Ints]:
    """Their ids, and the year from which each is closed."""
    rows = sorted(entities.values_list(*TieOrder._fields, "pk", "closed_since"))
    ids = np.array([row[-2] for row in rows], dtype=np.int64)
    return ids, np.array([row[-1] or NEVER for row in rows], dtype=np.int64)


def _star_counts(
    entities: QuerySet[Entity], question_ids: Collection[int | None], summed_through: int | None
) -> Ints:
    """Question or 0, entity, year and five counts. One statement, so they are of one moment."""
    sources: list[QuerySet[Any]] = []
    if None in question_ids:
        sources.append(Tally.objects.filter(entity__in=entities).annotate(asked=Value(0)))
    if asked := [pk for pk in question_ids if pk]:  # A question has one category.
        sources.append(AnswerTally.objects.filter(question__in=asked).annotate(asked=F("question")))
    first, *others = (_rows(each, summed_through) for each in sources)
    return fetch_ints(first.union(*others, all=True) if others else first, columns=8)


def _rows(tallies: QuerySet[Any], summed_through: int | None) -> QuerySet[Any, Any]:
    if summed_through is None:
        return tallies.values_list("asked", "entity_id", "year", *STAR_FIELDS)
    by_entity = tallies.filter(year__lte=summed_through).values("entity_id", "asked")
    sums = {f"all_{field}": Sum(field) for field in STAR_FIELDS}
    summed: QuerySet[Any] = by_entity.annotate(through=Value(summed_through), **sums)
    return summed.values_list("asked", "entity_id", "through", *sums)


def _history(table: Ints, ids: Ints, closed_since: Ints) -> History:
    rows = find(table[:, 1], ids)
    kept = rows != NOT_FOUND  # An entity may have come or gone between the two reads.
    return History(rows[kept], table[kept, 2], table[kept, 3:], closed_since)


def current_version(category: Category) -> int:
    """Read anew, unlike `category.state`. Read it before the tallies that it is to stand for."""
    return CategoryState.objects.values_list("version", flat=True).get(pk=category.pk)


def review_spans(categories: Collection[Category]) -> dict[int, ReviewSpan]:
    """By the id of each category that has a review."""
    tallies = Tally.objects.filter(entity__category__in=categories).values_list("entity__category")
    rows = tallies.annotate(Min("year"), Min("counted_since"), total=Sum(REVIEW_COUNT))
    return {pk: ReviewSpan(*span) for pk, *span in rows}


def held_a_review_when_ended(category: Category, year: int) -> bool:
    end = category.calendar.end_of(year)
    return Tally.objects.filter(entity__category=category, counted_since__lt=end).exists()


def fetch_ints(rows: QuerySet[Any, Any], *, columns: int) -> Ints:
    """Straight from the cursor, since the ORM would convert every cell of a sum in Python."""
    with connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        batches = iter(lambda: cursor.fetchmany(10_000), [])
        cells = chain.from_iterable(chain.from_iterable(batches))
        return np.fromiter(cells, dtype=np.int64).reshape(-1, columns)
