"""An edition as arrays that stay in memory, aligned with its category's atlas."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.db.models import BigIntegerField, QuerySet
from django.db.models.functions import Coalesce

from rankings.caching.results import cached
from rankings.models import Edition, Fact, Lineup
from rankings.models.lineup import Order
from rankings.queries.catalogue.atlas import NOWHERE, REMOVED, Atlas, atlas_of
from rankings.queries.catalogue.fact_values import values_of
from rankings.queries.catalogue.places import Offer, cities_on_offer, offer
from rankings.queries.reviews.tallies import fetch_ints
from rankings.scoring.arrays import NOT_FOUND
from rankings.scoring.facts import Column
from rankings.scoring.groups import Groups
from rankings.scoring.stars import Ints
from reviewsite.compiled import compiled_once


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

    def places(self, region: str = "") -> Offer:
        """Its regions, and its cities in one region or in all."""
        if (code := self.atlas.regions.code(region)) == NOWHERE:
            return self._places
        there = self.rows[self.by_region.members(code)]
        return Offer(self._places.regions, cities_on_offer(self.atlas, there, code))

    @cached_property
    def _places(self) -> Offer:
        return offer(self.atlas, self.rows)

    def latest(self, fact: Fact) -> Column:
        """As of its year, for each row of the atlas."""
        return _latest(fact, self.year, atlas=self.atlas)


def arranged(edition: Edition) -> Arranged:
    return _arranged(edition, atlas=atlas_of(edition.category))


@cached(most=32)
def _arranged(edition: Edition, *, atlas: Atlas) -> Arranged:
    lineup = _lineup.first(edition) if edition.is_live else None
    order = lineup.order if lineup else _from_standings(edition)
    rows = np.empty_like(order.indexes)
    rows[order.indexes] = atlas.rows_of(order.entity_ids)
    return Arranged(atlas, edition.year, rows, order.ranks)


@compiled_once
def _lineup(edition: Edition) -> QuerySet[Lineup]:
    return Lineup.objects.filter(edition=edition)


@cached(most=32)
def _from_standings(edition: Edition) -> Order:
    entity = Coalesce("entity", REMOVED, output_field=BigIntegerField())
    table = fetch_ints(edition.rows.order_by("position").values_list(entity, "rank"), columns=2)
    return Order.of(*table.T)


@cached(depends_on=lambda fact, year: fact.version, most=32)
def _latest(fact: Fact, year: int, *, atlas: Atlas) -> Column:
    return values_of(fact).latest(atlas.fact_holders, year)
