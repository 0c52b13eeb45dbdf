"""Where each of a category's entities is, as arrays that stay in memory."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock
from typing import Any

import numpy as np
from django.db.models import BigIntegerField, Count
from django.db.models.functions import Coalesce

from rankings.caching.results import cached
from rankings.models import Category, CategoryState, Entity
from rankings.queries.catalogue.place_columns import NOWHERE as NOWHERE
from rankings.queries.catalogue.place_columns import PlaceColumn, Spellings
from rankings.queries.reviews.tallies import fetch_ints
from rankings.scoring.groups import Groups
from rankings.scoring.stars import NEVER, Ints, Mask
from reviewsite.compiled import Rows, compiled_once

REMOVED = 0  # The id, and the row, that stands for every deleted entity. It is nowhere.
_UNREAD = -1  # Before every version.


@dataclass(frozen=True, eq=False)  # Compared by identity: other arrays are aligned with this one.
class Atlas:
    """A row for each entity, in the order of their ids."""

    ids: Ints
    fact_holders: Ints  # Past editions name a merged entity, whose facts went to the one kept.
    closed_since: Ints
    cities: PlaceColumn
    regions: PlaceColumn

    def row_of(self, pk: int) -> int:
        return int(self.rows_of(np.array([pk]))[0])

    def rows_of(self, ids: Ints) -> Ints:
        """`REMOVED` for one that it lacks. It is quickest if the ids are in order."""
        rows = np.searchsorted(self.ids, ids).clip(max=len(self.ids) - 1)
        return np.where(self.ids[rows] == ids, rows, REMOVED)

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
        return (self.cities.spellings_in(self.in_city(city, region)) or spellings)[0]

    def in_city(self, city: int, region: int) -> Ints:
        rows = self._by_city.members(city)
        there: Ints = rows[self.regions.codes[rows] == region]
        return there

    def regions_with(self, city: int) -> Ints:
        return self.regions.present(self._by_city.members(city))

    def places(self, rows: Ints) -> Iterator[tuple[str, str]]:
        """Each row's city and region, as they are stored."""
        return zip(self.cities.cells(rows), self.regions.cells(rows), strict=True)

    @cached_property
    def _by_city(self) -> Groups:
        return Groups(self.cities.codes)


def atlas_of(category: Category) -> Atlas:
    """No older than `category.state`. After an edit, only what was written since is read."""
    kept = _kept(category)
    with kept.lock:
        if kept.version != category.state.entities_version:
            # The version is read first, so that an old atlas is never kept under a new one.
            version = _version.first(category) or 0
            if version < kept.version:  # A backup was restored.
                kept.atlas, kept.version = _empty(), _UNREAD
            if version != kept.version:
                written = _with(kept.atlas, sorted(_written_since(category, kept.version)))
                kept.atlas, kept.version = _without_deleted(written, category), version
        return kept.atlas


def _empty() -> Atlas:
    only = np.array([REMOVED])
    nowhere = (PlaceColumn(Spellings(), np.array([NOWHERE])) for _level in range(2))
    return Atlas(only, only, np.array([NEVER]), *nowhere)


@dataclass
class _Kept:
    atlas: Atlas = field(default_factory=_empty)
    version: int = _UNREAD
    lock: Lock = field(default_factory=Lock)


@cached(most=200)
def _kept(category: Category) -> _Kept:
    return _Kept()


def _with(atlas: Atlas, written: list[Any]) -> Atlas:
    """The same atlas if none of these has anything new for it, as after a renaming."""
    if not written:
        return atlas
    ids = np.array([each[0] for each in written])
    rows = atlas.rows_of(ids)
    if rows.all():
        numbers = (column[rows].tolist() for column in _numbers(atlas))
        places = atlas.cities.cells(rows), atlas.regions.cells(rows)
        if written == list(zip(*numbers, *places, strict=True)):
            return atlas
    is_new, indexes = rows == REMOVED, np.arange(len(written)) + len(atlas.ids)
    order = np.arange(len(atlas.ids))
    order[rows[~is_new]] = indexes[~is_new]
    order = np.insert(order, np.searchsorted(atlas.ids, ids[is_new]), indexes[is_new])
    return _rearranged(atlas, written, order)


def _without_deleted(atlas: Atlas, category: Category) -> Atlas:
    """A deleted entity leaves no version behind, but it shows in the count."""
    if (_count.first(category) or 0) == len(atlas.ids) - 1:
        return atlas
    stored = fetch_ints(category.entities.values_list("pk"), columns=1)
    return _rearranged(atlas, [], np.flatnonzero(np.isin(atlas.ids, np.append(stored, REMOVED))))


def _rearranged(atlas: Atlas, more: list[Any], order: Ints) -> Atlas:
    """`order` picks the rows from the atlas's and then `more`."""
    *numbers, cities, regions = ([each[column] for each in more] for column in range(5))
    ids, holders, closed_since = (
        np.concatenate([old, np.array(new, dtype=np.int64)])[order]
        for old, new in zip(_numbers(atlas), numbers, strict=True)
    )
    places = atlas.cities.rearranged(cities, order), atlas.regions.rearranged(regions, order)
    return Atlas(ids, holders, closed_since, *places)


def _numbers(atlas: Atlas) -> tuple[Ints, Ints, Ints]:
    return atlas.ids, atlas.fact_holders, atlas.closed_since


@compiled_once
def _written_since(category: Category, version: int) -> Rows:
    holder = Coalesce("merged_into", "pk", output_field=BigIntegerField())
    closed = Coalesce("closed_since", NEVER, output_field=BigIntegerField())
    entities = Entity.objects.filter(category=category, version__gt=version)
    return entities.values_list("pk", holder, closed, "city", "region")


@compiled_once
def _version(category: Category) -> Rows:
    return CategoryState.objects.filter(category=category).values_list(
        "entities_version", flat=True
    )


@compiled_once
def _count(category: Category) -> Rows:
    by_category = Entity.objects.filter(category=category).values("category")
    return by_category.annotate(count=Count("*")).values_list("count", flat=True)
