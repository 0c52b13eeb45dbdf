"""Some of an edition's rows, in its order or another, with their ranks among themselves.

The choosing is done on arrays that stay in memory, so the database reads only the rows shown.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from django.db.models import BigIntegerField
from django.db.models.functions import Coalesce

from rankings.caching.results import cached
from rankings.models import Category, Edition, Fact
from rankings.queries.catalogue.fact_values import values_of
from rankings.queries.catalogue.filters import Filters
from rankings.queries.publishing.standings import standings_of
from rankings.queries.reviews.tallies import fetch_ints
from rankings.scoring.arrays import NOT_FOUND, find
from rankings.scoring.facts import Column
from rankings.scoring.stars import Ints, Mask

_REMOVED = 0  # The id, and the row, that stands for every deleted entity. It passes no filter.


@dataclass(frozen=True)
class Selection:
    edition: Edition
    filters: Filters
    positions: Ints  # In the edition, from 1, in the order in which they are listed.
    ranks: Ints | None  # Theirs, among all rows. None if this is the whole edition as it is stored.

    def __len__(self) -> int:
        return len(self.positions)

    def after(self, position: int, count: int) -> slice:
        """The rows that follow that position, in the edition's own order."""
        start = int(np.searchsorted(self.positions, position, side="right"))
        return slice(start, start + count)

    def local_ranks(self, part: slice) -> dict[int, int]:
        """By position: the ranks among these rows alone. There are none without a filter."""
        if self.ranks is None or not self.filters:
            return {}
        local = np.searchsorted(self.ranks, self.ranks[part]) + 1
        return dict(zip(self.positions[part].tolist(), local.tolist(), strict=True))

    def rows(self, part: slice) -> list[Any]:
        """Those standings, with their entities. Each also gets three attributes:

        `overall_rank` is its rank in this order, among all rows. `local_rank` is None without a
        filter. `filtered_values` has each filtered fact in which rows can differ, with its `Value`.
        """
        positions, local = self.positions[part].tolist(), self.local_ranks(part)
        found = standings_of(self.edition).filter(position__in=positions)
        stored: dict[int, Any] = {row.position: row for row in found}
        values = self._filtered_values(part)
        for index, position in enumerate(positions):
            if row := stored.get(position):  # A replaced live ranking may have gone just now.
                row.overall_rank = row.rank if self.ranks is None else int(self.ranks[part][index])
                row.local_rank = local.get(position)
                row.filtered_values = [(fact, of_rows[index]) for fact, of_rows in values]
        return [stored[position] for position in positions if position in stored]

    def places(self) -> Iterator[tuple[str, str]]:
        """Each row's city and region."""
        entities = _entities(self.edition.category)
        rows = _standings(self.edition, entities=entities).rows[self.positions - 1]
        return zip(entities.cities.at(rows), entities.regions.at(rows), strict=True)

    def _filtered_values(self, part: slice) -> list[tuple[Fact, list[Any]]]:
        facts = [each.fact for each in self.filters.conditions if len(each.choices) != 1]
        if not facts:
            return []
        entities = _entities(self.edition.category)
        rows = _standings(self.edition, entities=entities).rows[self.positions[part] - 1]
        return [
            (fact, list(map(_latest(fact, self.edition.year, entities=entities).at, rows)))
            for fact in facts
        ]


def select(edition: Edition, filters: Filters, *, ranks: Ints | None = None) -> Selection:
    """The rows that pass. `ranks`, one for each row by position, puts them in another order."""
    selection = Selection(edition, filters, np.arange(1, edition.ranked + 1), ranks)
    if filters:
        entities = _entities(edition.category)
        standings = _standings(edition, entities=entities)
        kept = np.flatnonzero(_passing(entities, filters, edition.year)[standings.rows])
        in_force = standings.ranks if ranks is None else ranks
        selection = replace(selection, positions=kept + 1, ranks=in_force[kept])
    if ranks is None or selection.ranks is None:
        return selection
    # Ties keep the edition's order. Sorting one number is several times as quick as a stable sort.
    scale = edition.ranked + 1
    ordered, positions = np.divmod(np.sort(selection.ranks * scale + selection.positions), scale)
    return replace(selection, positions=positions, ranks=ordered)


class _Names:
    """A column of text in which most cells repeat."""

    def __init__(self, cells: tuple[str, ...]) -> None:
        self._code_of: dict[str, int] = {}
        codes = [self._code_of.setdefault(cell, len(self._code_of)) for cell in cells]
        self._codes = np.array(codes, dtype=np.int32)

    def equal(self, name: str) -> Mask:
        same: Mask = self._codes == self._code_of.get(name, NOT_FOUND)
        return same

    def at(self, rows: Ints) -> Iterator[str]:
        return map(list(self._code_of).__getitem__, self._codes[rows])


@dataclass(frozen=True, eq=False)  # Compared by identity: other arrays are aligned with this one.
class _Entities:
    ids: Ints
    fact_holders: Ints  # Past editions name a merged entity, whose facts went to the one kept.
    cities: _Names
    regions: _Names


class _Standings(NamedTuple):
    """An edition, by position."""

    rows: Ints  # Of `_Entities`.
    ranks: Ints


def _passing(entities: _Entities, filters: Filters, year: int) -> Mask:
    passing = np.ones(len(entities.ids), dtype=bool)
    for name, column in ((filters.region, entities.regions), (filters.city, entities.cities)):
        if name:
            passing &= column.equal(name)
    for each in filters.conditions:
        values = _latest(each.fact, year, entities=entities)
        passing &= values.meets(minimum=each.minimum, maximum=each.maximum, choices=each.choices)
    return passing


@cached(depends_on=lambda category: category.state.entities_version, most=8)
def _entities(category: Category) -> _Entities:
    columns = "pk", Coalesce("merged_into", "pk", output_field=BigIntegerField()), "city", "region"
    stored = category.entities.order_by("pk").values_list(*columns)
    ids, holders, cities, regions = zip((_REMOVED, _REMOVED, "", ""), *stored, strict=True)
    return _Entities(np.array(ids), np.array(holders), _Names(cities), _Names(regions))


@cached(most=16)
def _standings(edition: Edition, *, entities: _Entities) -> _Standings:
    entity = Coalesce("entity", _REMOVED, output_field=BigIntegerField())
    table = fetch_ints(standings_of(edition).values_list(entity, "rank"), columns=2)
    return _Standings(find(table[:, 0], entities.ids).clip(min=_REMOVED), table[:, 1].copy())


@cached(depends_on=lambda fact, year: fact.version, most=16)
def _latest(fact: Fact, year: int, *, entities: _Entities) -> Column:
    return values_of(fact).latest(entities.fact_holders, year)
