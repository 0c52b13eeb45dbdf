"""Which published editions no longer match the reviews, as after a late import."""

from dataclasses import dataclass

import numpy as np
from django.db.models.functions import Coalesce

from rankings.caching.results import cached
from rankings.models import Category, Standing
from rankings.queries.publishing.editions import CategoryEditions
from rankings.queries.reviews.tallies import Tallies, fetch_ints, load_tallies
from rankings.scoring.arrays import NOT_FOUND


@dataclass(frozen=True)
class Drift:
    edition_id: int
    year: int
    entities: int  # Whose ratings differ.
    reviews_then: int
    reviews_now: int


def find_drift(editions: CategoryEditions) -> list[Drift]:
    published = [(each.pk, each.year) for each in reversed(editions.published)]
    return _drifts(editions.category, editions=published) if published else []


@cached(depends_on=lambda category: category.state.version, shared=True)
def _drifts(category: Category, *, editions: list[tuple[int, int]]) -> list[Drift]:
    tallies = load_tallies(category)
    return [drift for pk, year in editions if (drift := _drift(tallies, pk, year)).entities]


def _drift(tallies: Tallies, edition_id: int, year: int) -> Drift:
    standings = Standing.objects.filter(edition_id=edition_id)
    inputs = standings.values_list(Coalesce("entity_id", NOT_FOUND), "reviews", "total", "squares")
    stored = fetch_ints(inputs, columns=4)
    sums = tallies.history.sums(year)
    now = np.column_stack([sums.counts, sums.totals, sums.squares])

    rows = tallies.rows_of(stored[:, 0])
    gone = rows == NOT_FOUND
    then = np.zeros_like(now)
    then[rows[~gone]] = stored[~gone, 1:]
    differing = int(gone.sum() + (then != now).any(axis=1).sum())
    return Drift(edition_id, year, differing, int(stored[:, 1].sum()), int(sums.counts.sum()))
