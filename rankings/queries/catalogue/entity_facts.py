"""What is known about an entity, fact by fact."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rankings.models import Entity, Fact, FactValue
from rankings.scoring.facts import FactValues, Value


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
        years = np.array(list(self.by_year), dtype=np.int64)
        nobody = np.zeros(1, dtype=np.int64)
        values = FactValues(nobody.repeat(len(years)), years, np.zeros(len(years)))
        found = values.latest(nobody, year).at(0)
        return found and Value(self.by_year[found.year], found.year)

    @property
    def values(self) -> list[Value]:
        return [Value(value, year) for year, value in self.by_year.items()]

    @property
    def last_known(self) -> Value | None:
        """The latest, or else the newest of those that are too old to count."""
        this_year = self.fact.calendar.current_year
        past = (value for value in self.values if value.year <= this_year)
        return self.latest or next(past, None)

    @property
    def others(self) -> list[Value]:
        return [value for value in self.values if value != self.last_known]


def fact_records(entities: Sequence[Entity]) -> list[list[FactRecord]]:
    """For each of some entities of one category, a record of each of the category's facts."""
    facts = list(Fact.objects.filter(category=entities[0].category_id))
    found: dict[tuple[int, int], dict[int, float | str]] = defaultdict(dict)
    for fact in facts:  # Its calendar is the category's.
        fact.category = entities[0].category
    if facts:
        for row in FactValue.objects.filter(entity__in=entities).order_by("-year"):
            found[row.entity_id, row.fact_id][row.year] = row.value
    return [[FactRecord(fact, found[each.pk, fact.pk]) for fact in facts] for each in entities]
