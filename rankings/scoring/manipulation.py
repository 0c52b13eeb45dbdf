"""How many fake reviews it takes to enter the top N, or to be pushed out of it.

A cost of infinity means that no number is enough.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rankings.scoring.methods import Method, Outcome, Values, apply_method
from rankings.scoring.ranks import DECIMALS
from rankings.scoring.snapshot import Snapshot
from rankings.scoring.stars import Floats, Ints, Mask, RatingSums

# A mean only ever nears 5. Past this many reviews, rounding alone would let it arrive.
MOST_FAKES = 10**9


def exact_cost(
    method: Method, snapshot: Snapshot, values: Values, *, row: int | None, top: int
) -> float:
    """One-star reviews for an entity that is in the top, and five-star ones for any other.

    Each try adds them and ranks everyone again, so they move m, and any C that follows the
    reviews. Without a row, it is an entity that has no review.
    """
    row = len(snapshot.history) if row is None else row

    def is_inside(fakes: float, rating: int) -> bool:
        faked = _Faked(snapshot.history, snapshot.year, snapshot, row, fakes, rating)
        return apply_method(method, faked, values).is_in_top(row, top)

    was_inside = is_inside(0, 5)
    rating = 1 if was_inside else 5
    costs = _fewest(lambda fakes: np.array([is_inside(fakes[0], rating) != was_inside]), 1)
    return float(costs[0])


@dataclass(frozen=True)
class _Faked(Snapshot):
    """A year's reviews with fakes among them. They are new, so no decay has touched them."""

    real: Snapshot
    row: int
    fakes: float
    rating: int

    @cached_property
    def plain(self) -> RatingSums:
        return self.weighted(None)

    def weighted(self, half_life: float | None) -> RatingSums:
        return self.real.weighted(half_life).plus_at(self.row, self.fakes, rating=self.rating)


@dataclass(frozen=True)
class Target:
    """The top N of one ranking, with C, m and everyone else's scores held still.

    That prices all entities at once, and each of them only roughly.
    """

    outcome: Outcome
    top: int

    @property
    def bar(self) -> float:
        """The score that it takes to get in."""
        return self._score_at(self.top)

    @property
    def inside(self) -> Ints:
        return np.flatnonzero(self.outcome.top(self.top))

    @property
    def outside(self) -> Ints:
        return np.flatnonzero(self.outcome.snapshot.plain.reviewed & ~self.outcome.top(self.top))

    def costs_to_enter(self, rows: Ints) -> Floats:
        """The fewest five-star reviews that lift each of `rows`, which are outside, into it."""
        sums, rival = self.outcome.sums[rows], self.bar
        return _fewest(lambda fakes: self._score(sums.plus(fakes, rating=5)) >= rival, len(rows))

    def costs_to_push_out(self, rows: Ints) -> Floats:
        """The fewest one-star reviews that push each of `rows`, which are inside, out of it."""
        sums, rival = self.outcome.sums[rows], self._score_at(self.top + 1)
        return _fewest(lambda fakes: self._score(sums.plus(fakes, rating=1)) < rival, len(rows))

    def _score_at(self, position: int) -> float:
        scores = np.sort(self.outcome.scores[self.outcome.ranked].round(DECIMALS))
        return float(scores[-position]) if position <= len(scores) else -np.inf

    def _score(self, sums: RatingSums) -> Floats:
        return self.outcome.formula(sums).round(DECIMALS)


def typical_cost(costs: Floats) -> float | None:
    """The median, as one of the costs: at least half need no more than this."""
    return float(np.sort(costs)[(len(costs) - 1) // 2]) if len(costs) else None


def _fewest(is_enough: Callable[[Floats], Mask], size: int) -> Floats:
    """Bisect for every entity at once.

    More fakes never undo a success. They help a rival too, through C and m, but never as much:
    under no method does C grow faster than the entity's count, or m near the fakes' rating faster
    than the entity's mean does. A new method must keep to that.
    """
    too_few, enough = np.zeros(size), np.full(size, float(MOST_FAKES))
    possible = is_enough(enough)
    while (possible & (enough - too_few > 1)).any():
        middle = np.floor(np.sqrt((too_few + 1) * enough))  # Most costs are small.
        works = is_enough(middle)
        too_few, enough = np.where(works, too_few, middle), np.where(works, middle, enough)
    return np.where(possible, enough, np.inf)
