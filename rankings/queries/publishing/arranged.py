"""An edition as arrays that stay in memory, aligned with its category's atlas."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.db.models import BigIntegerField
from django.db.models.functions import Coalesce

from rankings.caching.results import cached
from rankings.models import Edition, Fact
from rankings.queries.catalogue.atlas import REMOVED, Atlas, atlas_of
from rankings.queries.catalogue.fact_values import values_of
from rankings.queries.publishing.standings import standings_of
from rankings.queries.reviews.tallies import fetch_ints
from rankings.scoring.arrays import NOT_FOUND, find
from rankings.scoring.facts import Column
from rankings.scoring.groups import Groups
from rankings.scoring.stars import Ints


@dataclass(frozen=True, eq=False)
class Arranged:
    """Its standings in order. An index here is a position less one."""

    atlas: Atlas
    year: int
    rows: Ints  # Of the atlas.
    ranks: Ints

    @cached_property
    def index_of(self) -> Ints:
        """For each row of the atlas, its index here, or `NOT_FOUND`."""
        indexes = np.full(len(self.atlas.ids), NOT_FOUND)
        indexes[self.rows] = np.arange(len(self.rows))
        indexes[REMOVED] = NOT_FOUND
        return indexes

    @cached_property
    def by_region(self) -> Groups:
        return Groups(self.atlas.regions.codes[self.rows])

    def latest(self, fact: Fact) -> Column:
        """As of its year, for each row of the atlas."""
        return _latest(fact, self.year, atlas=self.atlas)


def arranged(edition: Edition) -> Arranged:
    return _arranged(edition, atlas=atlas_of(edition.category))


@cached(most=32)
def _arranged(edition: Edition, *, atlas: Atlas) -> Arranged:
    entity = Coalesce("entity", REMOVED, output_field=BigIntegerField())
    table = fetch_ints(standings_of(edition).values_list(entity, "rank"), columns=2)
    rows = find(table[:, 0], atlas.ids).clip(min=REMOVED)
    return Arranged(atlas, edition.year, rows, table[:, 1].copy())


@cached(depends_on=lambda fact, year: fact.version, most=32)
def _latest(fact: Fact, year: int, *, atlas: Atlas) -> Column:
    return values_of(fact).latest(atlas.fact_holders, year)
