"""What is known about an entity, fact by fact."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from rankings.models import Entity, Fact, FactValue
from rankings.scoring.facts import FactValues, Value
from reviewsite.compiled import Rows, compiled_once


@dataclass(frozen=True)
class FactRecord:
    """One entity's values of one fact."""

    fact: Fact
    by_year: dict[int, float | str]  # The newest first, and so an undated one last.

    @cached_property
    def latest(self) -> Value | None:
        """The one that counts this year."""
        return self.as_of(self.fact.calendar.current_year)

    def as_of(self, year: int) -> Value | None:
        counted = _year_that_counts(tuple(self.by_year), year)
        return None if counted is None else Value(self.by_year[counted], counted)

    @property
    def values(self) -> list[Value]:
        return [Value(value, year) for year, value in self.by_year.items()]

    @cached_property
    def last_known(self) -> Value | None:
        """The latest, or else the newest of those that are too old to count."""
        past = (each for each in self.values if each.year <= self.fact.calendar.current_year)
        return self.latest or next(past, None)

    @cached_property
    def others(self) -> list[Value]:
        return [value for value in self.values if value != self.last_known]


def fact_records(
    entities: Sequence[Entity], facts: Sequence[Fact] | None = None
) -> list[list[FactRecord]]:
    """For each of some entities of one category, a record of each of the category's facts."""
    if facts is None:
        facts = list(entities[0].category.facts.all())
    found: dict[tuple[int, int], dict[int, float | str]] = defaultdict(dict)
    for entity, fact, year, number, choice in _values(entities) if facts else ():
        found[entity, fact][year] = choice if number is None else number
    return [[FactRecord(fact, found[each.pk, fact.pk]) for fact in facts] for each in entities]


@compiled_once
def _values(entities: Sequence[Entity]) -> Rows:
    values = FactValue.objects.filter(entity__in=entities).order_by("-year")
    return values.values_list("entity", "fact", "year", "number", "choice")


@lru_cache(1024)  # Most entities have values for the same years.
def _year_that_counts(years: tuple[int, ...], year: int) -> int | None:
    nobody = np.zeros(1, dtype=np.int64)
    dates = np.array(years, dtype=np.int64)
    values = FactValues(nobody.repeat(len(years)), dates, np.zeros(len(years)))
    found = values.latest(nobody, year).at(0)
    return found.year if found else None
