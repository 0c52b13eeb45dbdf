"""Where each of a category's entities is, as arrays that stay in memory."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from sys import intern

import numpy as np
from django.db.models import BigIntegerField
from django.db.models.functions import Coalesce

from rankings.caching.results import cached
from rankings.models import Category
from rankings.place_names import place_key
from rankings.scoring.arrays import NOT_FOUND
from rankings.scoring.groups import Groups
from rankings.scoring.stars import NEVER, Ints, Mask

REMOVED = 0  # The id, and the row, that stands for every deleted entity. It is nowhere.
NOWHERE = 0  # The code of an empty city or region.


class PlaceNames:
    """A column of cities or of regions. All the spellings of one place have one code."""

    def __init__(self, cells: tuple[str, ...]) -> None:
        self.cells = np.array(list(map(intern, cells)), dtype=object)  # Most of them repeat.
        self._code_of = {"": NOWHERE}
        self._spellings: dict[int, list[str]] = {}
        code_of_cell = {}
        for spelling in sorted(counts := Counter(cells), key=lambda each: _merit(each, counts)):
            code = self._code_of.setdefault(place_key(spelling), len(self._code_of))
            self._spellings.setdefault(code, []).append(spelling)
            code_of_cell[spelling] = code
        self.codes: Ints = np.array([code_of_cell[cell] for cell in cells])

    def __len__(self) -> int:
        return len(self._code_of)

    def code(self, typed: str) -> int:
        return self._code_of.get(place_key(typed), NOT_FOUND)

    def spellings(self, code: int) -> list[str]:
        """As they are stored, the commonest first."""
        return self._spellings.get(code, [])

    def present(self, rows: Ints) -> Ints:
        """The codes of the places that these rows are in."""
        return np.flatnonzero(np.bincount(self.codes[rows])[1:]) + 1


def _merit(spelling: str, counts: Counter[str]) -> tuple[int, bool, int, str]:
    """The commonest sorts first. Of equals, one that has both cases, and then the fullest."""
    has_one_case = spelling.islower() or spelling.isupper()
    return -counts[spelling], has_one_case, -len(spelling.encode()), spelling


@dataclass(frozen=True, eq=False)  # Compared by identity: other arrays are aligned with this one.
class Atlas:
    """A row for each entity, in the order of their ids."""

    ids: Ints
    fact_holders: Ints  # Past editions name a merged entity, whose facts went to the one kept.
    closed_since: Ints
    cities: PlaceNames
    regions: PlaceNames

    def row_of(self, pk: int) -> int:
        row = int(np.searchsorted(self.ids, pk))
        return row if row < len(self.ids) and self.ids[row] == pk else REMOVED

    def are_open(self, rows: Ints, year: int) -> Mask:
        """Those that are neither closed, merged nor deleted."""
        is_listed = (self.fact_holders[rows] == self.ids[rows]) & (rows != REMOVED)
        found: Mask = is_listed & (self.closed_since[rows] > year)
        return found

    def are_in(self, *, region: str, city: str) -> Mask:
        """For every row. An empty name is any place."""
        there = np.ones(len(self.ids), dtype=bool)
        for name, column in ((region, self.regions), (city, self.cities)):
            if name:
                there &= column.codes == column.code(name)
        return there

    def region_name(self, region: int) -> str:
        return self.regions.spellings(region)[0]

    def city_name(self, city: int, region: int = NOWHERE) -> str:
        """Its commonest spelling in that region: Georgia has a LaGrange, and Texas a La Grange."""
        spellings = self.cities.spellings(city)
        if len(spellings) == 1 or region == NOWHERE:
            return spellings[0]
        counts = Counter(self.cities.cells[self.in_city(city, region)])
        return min(counts, key=lambda each: _merit(each, counts), default=spellings[0])

    def in_city(self, city: int, region: int) -> Ints:
        rows = self._by_city.members(city)
        there: Ints = rows[self.regions.codes[rows] == region]
        return there

    def regions_with(self, city: int) -> Ints:
        return self.regions.present(self._by_city.members(city))

    def places(self, rows: Ints) -> Iterator[tuple[str, str]]:
        """Each row's city and region, as they are stored."""
        return zip(self.cities.cells[rows], self.regions.cells[rows], strict=True)

    @cached_property
    def _by_city(self) -> Groups:
        return Groups(self.cities.codes)


@cached(depends_on=lambda category: category.state.entities_version, most=50)
def atlas_of(category: Category) -> Atlas:
    holder = Coalesce("merged_into", "pk", output_field=BigIntegerField())
    closed = Coalesce("closed_since", NEVER, output_field=BigIntegerField())
    stored = category.entities.order_by("pk").values_list("pk", holder, closed, "city", "region")
    removed = REMOVED, REMOVED, NEVER, "", ""
    ids, holders, closed_since, cities, regions = zip(removed, *stored, strict=True)
    numbers = np.array(ids), np.array(holders), np.array(closed_since)
    return Atlas(*numbers, PlaceNames(cities), PlaceNames(regions))
