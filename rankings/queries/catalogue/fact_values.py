"""Facts' values, as the arrays that the maths works on."""

from collections.abc import Collection, Iterable
from itertools import chain

import numpy as np
from django.db import connection
from django.db.models import Q, QuerySet
from numpy.typing import NDArray

from rankings.caching.results import cached
from rankings.models import Fact, FactValue
from rankings.scoring.facts import UNDATED, YEARS_CARRIED, FactValues

_ROW = np.dtype([("fact", "i8"), ("entity", "i8"), ("year", "u2"), ("number", "f8"), ("text", "O")])


def load_values(
    facts: Iterable[Fact],
    *,
    entity_ids: Collection[int] | None = None,
    year: int | None = None,
    years_averaged: int = 1,
) -> dict[int, FactValues]:
    """Each fact's values, by its id. They are read in one statement, and so are of one moment.

    With a `year`, only the values that can count in it are read.
    """
    by_id = {fact.pk: fact for fact in facts}
    values = FactValue.objects.filter(fact__in=by_id)
    if entity_ids is not None:
        values = values.filter(entity__in=entity_ids)
    if year is not None:
        earliest = year - YEARS_CARRIED - years_averaged + 1
        values = values.filter(Q(year__range=(earliest, year)) | Q(year=UNDATED))
    is_empty = not by_id or (entity_ids is not None and not len(entity_ids))
    table = np.empty(0, _ROW) if is_empty else _fetch(values)
    return {pk: _arrange(table[table["fact"] == pk], fact) for pk, fact in by_id.items()}


@cached(depends_on=lambda fact: fact.version, most=40)
def values_of(fact: Fact) -> FactValues:
    """All of one fact's values, kept until they change. Pass a fact that was just read."""
    return load_values([fact])[fact.pk]


def _fetch(values: QuerySet[FactValue]) -> NDArray[np.void]:
    rows = values.values_list("fact_id", "entity_id", "year", "number", "choice")
    with connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        return np.fromiter(chain.from_iterable(iter(lambda: cursor.fetchmany(2000), [])), _ROW)


def _arrange(rows: NDArray[np.void], fact: Fact) -> FactValues:
    if fact.is_number:
        return FactValues(rows["entity"], rows["year"], rows["number"])
    choices = tuple(sorted(set(rows["text"])))
    index = {choice: place for place, choice in enumerate(choices)}
    indexes = np.array([index[text] for text in rows["text"]], dtype=float)
    return FactValues(rows["entity"], rows["year"], indexes, choices)
