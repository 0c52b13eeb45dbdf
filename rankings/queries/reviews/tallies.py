"""A category's tallies, as the arrays that the maths works on."""

from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from django.db import connection
from django.db.models import Exists, Min, OuterRef, QuerySet, Sum, Value

from rankings.models import Category, CategoryState, Entity, Tally
from rankings.models.tally import STAR_FIELDS
from rankings.scoring.arrays import NOT_FOUND, find
from rankings.scoring.stars import NEVER, History, Ints
from rankings.years import end_of

HAS_REVIEWS = Exists(Tally.objects.filter(entity=OuterRef("pk")))  # A filter of entities.


class TieOrder(NamedTuple):
    """Entities equal in rank and reviews are listed by this. Sort in Python: databases differ."""

    search_name: str
    external_id: str


@dataclass(frozen=True)
class Tallies:
    """The reviewed entities, in `TieOrder`."""

    entity_ids: Ints
    history: History

    def rows_of(self, ids: Ints) -> Ints:
        """The row of each of these entities, or `NOT_FOUND`."""
        return find(ids, self.entity_ids)


def load_tallies(category: Category, *, summed_through: int | None = None) -> Tallies:
    """Read the star counts in one statement, so that they are those of one moment.

    With `summed_through`, the database adds up the years through that one. That is quicker, and
    serves for ranking that year without time decay.
    """
    tallies = Tally.objects.filter(entity__category=category)
    if summed_through is None:
        table = fetch_ints(tallies.values_list("entity_id", "year", *STAR_FIELDS), columns=7)
    else:
        by_entity = tallies.filter(year__lte=summed_through).values("entity_id")
        sums = {f"all_{field}": Sum(field) for field in STAR_FIELDS}
        summed = by_entity.annotate(through=Value(summed_through), **sums)
        table = fetch_ints(summed.values_list("entity_id", "through", *sums), columns=7)

    reviewed = Entity.objects.filter(HAS_REVIEWS, category=category)
    entities = sorted(reviewed.values_list(*TieOrder._fields, "pk", "closed_since"))
    ids = np.array([entity[-2] for entity in entities], dtype=np.int64)
    closed_since = np.array([entity[-1] or NEVER for entity in entities], dtype=np.int64)
    rows = find(table[:, 0], ids)
    kept = rows != NOT_FOUND  # An entity may have gone between the two reads.
    return Tallies(ids, History(rows[kept], table[kept, 1], table[kept, 2:], closed_since))


def current_version(category: Category) -> int:
    """Read anew, unlike `category.state`. Read it before the tallies that it is to stand for."""
    return CategoryState.objects.values_list("version", flat=True).get(pk=category.pk)


def first_review_year(category: Category) -> int | None:
    tallies = Tally.objects.filter(entity__category=category)
    first: int | None = tallies.aggregate(first=Min("year"))["first"]
    return first


def held_a_review_when_ended(category: Category, year: int) -> bool:
    return Tally.objects.filter(entity__category=category, counted_since__lt=end_of(year)).exists()


def fetch_ints(rows: QuerySet[Any, Any], *, columns: int) -> Ints:
    """Straight from the cursor, since the ORM would convert every cell of a sum in Python."""
    with connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        batches = iter(lambda: cursor.fetchmany(10_000), [])
        cells = chain.from_iterable(chain.from_iterable(batches))
        return np.fromiter(cells, dtype=np.int64).reshape(-1, columns)
