"""Facts' values, as the arrays that the maths works on."""

from collections.abc import Collection, Iterable

import numpy as np
from django.db.models import BigIntegerField, ExpressionWrapper, F, Q
from numpy.typing import NDArray

from rankings.caching.results import cached
from rankings.models import Category, CategoryState, Fact, FactValue
from rankings.scoring.facts import UNDATED, YEARS_CARRIED, FactValues
from reviewsite.streaming import plain_rows

_YEARS = 10_000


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
    if not by_id or (entity_ids is not None and not len(entity_ids)):
        return {pk: _arrange(np.empty(0, _row([fact])), fact) for pk, fact in by_id.items()}

    # Time goes by the cell, so a value's entity, fact and year travel as one number.
    first, span, row = min(by_id), max(by_id) - min(by_id) + 1, _row(by_id.values())
    key = (F("entity_id") * _YEARS + F("year")) * span + F("fact_id") - first
    keyed = values.annotate(key=ExpressionWrapper(key, BigIntegerField()))
    table = np.fromiter(plain_rows(keyed.values_list(*row.names or ())), row)
    table["key"], whose = np.divmod(table["key"], span)
    return {pk: _arrange(table[whose == pk - first], fact) for pk, fact in by_id.items()}


@cached(depends_on=lambda fact: fact.version, most=40)
def values_of(fact: Fact) -> FactValues:
    """All of one fact's values, kept until they change. Pass a fact that was just read."""
    return load_values([fact])[fact.pk]


def _last_changes(category: Category, *which: object) -> object:
    """With their moments, since a change that is rolled back leaves its version to the next."""
    changes = ("facts_changed", "facts_changed_at", "entities_changed", "entities_changed_at")
    return CategoryState.objects.filter(pk=category.pk).values_list(*changes).first()


# Five years of 8 facts about 20,000 entities take 11 MB.
@cached(depends_on=_last_changes, most=4)
def kept_values(
    category: Category, facts: list[Fact], year: int | None, years_averaged: int
) -> dict[int, FactValues]:
    """`load_values`, for what ranks the same facts again and again."""
    return load_values(facts, year=year, years_averaged=years_averaged)


def _row(facts: Iterable[Fact]) -> np.dtype[np.void]:
    text = [] if all(fact.is_number for fact in facts) else [("choice", "O")]
    return np.dtype([("key", "i8"), ("number", "f8"), *text])


def _arrange(rows: NDArray[np.void], fact: Fact) -> FactValues:
    entity_ids, years = np.divmod(rows["key"], _YEARS)
    if fact.is_number:
        return FactValues(entity_ids, years, rows["number"])
    choices = tuple(sorted(set(rows["choice"])))
    index = {choice: place for place, choice in enumerate(choices)}
    indexes = np.array([index[text] for text in rows["choice"]], dtype=float)
    return FactValues(entity_ids, years, indexes, choices)
