"""The places that an edition ranks something in, and an entity's rank in its region."""

from typing import NamedTuple

import numpy as np

from rankings.models import Edition, ListStanding, Standing
from rankings.queries.catalogue.atlas import NOWHERE
from rankings.queries.catalogue.places import Offer, offer
from rankings.queries.publishing.arranged import arranged
from rankings.scoring.arrays import NOT_FOUND


class RegionalRank(NamedTuple):
    edition: Edition
    region: str
    rank: int
    ranked: int  # In the region.
    position: int  # Among those, from 1.


def regional_rank(row: Standing | ListStanding) -> RegionalRank | None:
    """As the region's filter gives it. None without a region, or if the edition has no other."""
    edition, index = arranged(row.edition), row.position - 1
    if index >= len(edition.rows):  # A replaced live ranking may have gone just now.
        return None
    region = int(edition.atlas.regions.codes[edition.rows[index]])
    there = edition.by_region.members(region)
    if region == NOWHERE or len(there) == len(edition.rows):
        return None
    rank = int(np.searchsorted(edition.ranks[there], row.rank)) + 1
    position = int(np.searchsorted(there, index)) + 1
    return RegionalRank(row.edition, edition.atlas.region_name(region), rank, len(there), position)


def ranked_places(edition: Edition, *, region: str = "") -> Offer:
    return arranged(edition).places(region)


def waiting_places(live: Edition, *, region: str) -> Offer:
    """Those with an entity that is open, and yet not in the live ranking."""
    ranking = arranged(live)
    rows = np.flatnonzero(ranking.index_of == NOT_FOUND)
    return offer(ranking.atlas, rows[ranking.atlas.are_open(rows, live.year)], region=region)
