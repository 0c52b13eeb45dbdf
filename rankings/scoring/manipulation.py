"""How many fake reviews it takes to enter the top N, or to be pushed out of it.

C, m and everyone else's scores are held still. A cost of infinity means that no number is enough.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rankings.scoring.methods import Outcome
from rankings.scoring.ranks import DECIMALS
from rankings.scoring.stars import Floats, Ints, Mask, RatingSums

# A mean only ever nears 5. Past this many reviews, rounding alone would let it arrive.
MOST_FAKES = 10**9


@dataclass(frozen=True)
class Target:
    """The top N of one ranking."""

    outcome: Outcome
    top: int

    @property
    def bar(self) -> float:
        """The score that it takes to get in."""
        return self._score_at(self.top)

    def costs_to_enter(self, rows: Ints) -> Floats:
        """The fewest five-star reviews that lift each of `rows`, which are outside, into it."""
        return self._lift(self.outcome.sums[rows])

    def cost_from_nothing(self) -> float:
        """The same for an entity that has no review."""
        return float(self._lift(RatingSums.of(np.zeros((1, 5))))[0])

    def costs_to_push_out(self, rows: Ints) -> Floats:
        """The fewest one-star reviews that push each of `rows`, which are inside, out of it."""
        sums, rival = self.outcome.sums[rows], self._score_at(self.top + 1)
        return _fewest(lambda fakes: self._score_with(sums, fakes, rating=1) < rival, len(rows))

    def _lift(self, sums: RatingSums) -> Floats:
        rival = self.bar
        return _fewest(
            lambda fakes: self._score_with(sums, fakes, rating=5) >= rival, len(sums.counts)
        )

    def _score_at(self, position: int) -> float:
        scores = np.sort(self.outcome.scores[self.outcome.ranked].round(DECIMALS))
        return float(scores[-position]) if position <= len(scores) else -np.inf

    def _score_with(self, sums: RatingSums, fakes: Floats, *, rating: int) -> Floats:
        faked = RatingSums(
            sums.counts + fakes, sums.totals + fakes * rating, sums.squares + fakes * rating**2
        )
        return self.outcome.formula(faked).round(DECIMALS)


def typical_cost(costs: Floats) -> float | None:
    """The median, as one of the costs: at least half need no more than this."""
    return float(np.sort(costs)[(len(costs) - 1) // 2]) if len(costs) else None


def _fewest(is_enough: Callable[[Floats], Mask], size: int) -> Floats:
    """Bisect for every entity at once. Under each method, more fakes never undo a success."""
    too_few, enough = np.zeros(size), np.full(size, float(MOST_FAKES))
    possible = is_enough(enough)
    for _ in range(MOST_FAKES.bit_length()):
        middle = np.ceil((too_few + enough) / 2)
        works = is_enough(middle)
        too_few, enough = np.where(works, too_few, middle), np.where(works, middle, enough)
    return np.where(possible, enough, np.inf)
