"""A few entities that are near another, and a few that are like it."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from rankings.models import Edition, Entity, Fact
from rankings.queries.catalogue.atlas import NOWHERE
from rankings.queries.catalogue.entities import entity_names
from rankings.queries.publishing.arranged import Arranged, arranged
from rankings.queries.publishing.rows import Named, rows_at
from rankings.scoring.arrays import NOT_FOUND
from rankings.scoring.likeness import differences
from rankings.scoring.stars import Ints

_SHOWN = 4
_CONSIDERED = 200  # From each side of it in the ranking, and from the top of its region.
_MOST_FACTS = 6
_NONE = np.empty(0, dtype=np.int64)


class Neighbour(NamedTuple):
    entity: Entity | Named
    row: Any  # Its standing in the edition, or None.


class Neighbours(NamedTuple):
    edition: Edition
    nearby: list[Neighbour]
    similar: list[Neighbour]


def neighbours(entity: Entity, edition: Edition, facts: Sequence[Fact]) -> Neighbours:
    """Likeness goes by rank, region and the first of these facts. None is closed or merged."""
    ranking = arranged(edition)
    own = ranking.atlas.row_of(entity.pk)
    others = partial(_others, ranking, open_in=edition.calendar.current_year)
    nearby = others(_nearby(ranking, own), but=[own])
    similar = others(_similar(ranking, own, facts[:_MOST_FACTS]), but=[own, *nearby])
    found = _read(edition, ranking, nearby + similar)
    shown = ([found[row] for row in rows if row in found] for rows in (nearby, similar))
    return Neighbours(edition, *shown)


def _read(edition: Edition, ranking: Arranged, rows: list[int]) -> dict[int, Neighbour]:
    """By these rows of the atlas, but for one that has just been deleted."""
    indexes, ids = ranking.index_of[rows], ranking.atlas.ids[rows]
    is_ranked = indexes != NOT_FOUND
    standings = rows_at([edition], (indexes[is_ranked] + 1).tolist())
    by_id = {each.entity.pk: Neighbour(each.entity, each) for each in standings if each.entity}
    by_id |= {each.pk: Neighbour(each, None) for each in entity_names(ids[~is_ranked].tolist())}
    return {row: by_id[pk] for row, pk in zip(rows, ids.tolist(), strict=True) if pk in by_id}


def _nearby(ranking: Arranged, own: int) -> Ints:
    """Its city's best, then its region's, and then those in its city that are not ranked."""
    atlas = ranking.atlas
    city, region = int(atlas.cities.codes[own]), int(atlas.regions.codes[own])
    in_city = _NONE if city == NOWHERE else atlas.in_city(city, region)
    in_region = _NONE if region == NOWHERE else ranking.by_region.members(region)
    indexes = ranking.index_of[in_city]
    best = np.concatenate([np.sort(indexes[indexes != NOT_FOUND]), in_region[:_CONSIDERED]])
    return np.concatenate([ranking.rows[best], in_city[indexes == NOT_FOUND]])


def _similar(ranking: Arranged, own: int, facts: Sequence[Fact]) -> Ints:
    """Those ranked around it, the least different first."""
    index = int(ranking.index_of[own])
    if index == NOT_FOUND:
        return _NONE
    start = max(index - _CONSIDERED, 0)
    rows, at = ranking.rows[start : index + _CONSIDERED + 1], index - start
    distance = np.abs(np.arange(len(rows)) - at) / _CONSIDERED
    distance += differences(ranking.atlas.regions.codes[rows], at, is_ordered=False) / 4
    for fact in facts:
        distance += differences(ranking.latest(fact).numbers[rows], at, is_ordered=fact.is_number)
    return rows[np.argsort(distance, kind="stable")]


def _others(ranking: Arranged, rows: Ints, *, open_in: int, but: list[int]) -> list[int]:
    """The first few of these rows that can still be chosen."""
    rows = rows[ranking.atlas.are_open(rows, open_in)][: 2 * (_SHOWN + len(but))]
    return [row for row in dict.fromkeys(rows.tolist()) if row not in but][:_SHOWN]
