"""A list's method: factors' values in; points, scores, ranks and grades out.

A table has a row for each entity and a column for each factor. NaN is a missing value.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from rankings.scoring.interval import Prior
from rankings.scoring.ranks import DECIMALS, competition_ranks
from rankings.scoring.stars import Floats, Ints, Mask

TYPICAL_SCORE = 50
LEAST_KNOWN_PERCENT = 50
FEWEST_GRADED = 20
WEIGHT_CHANGES = (0.75, 1.25)
# Each grade goes to those whose place, as a share of the list, is below this.
GRADES = {
    "A+": 0.025,
    "A": 0.10,
    "A-": 0.20,
    "B+": 0.33,
    "B": 0.50,
    "B-": 0.67,
    "C+": 0.80,
    "C": 0.90,
    "C-": 0.975,
    "D": 1.0,
}
_WITHOUT_NINTH_DECIMAL = 2.0**23  # From here up a float has none, and rounding could overflow.


@dataclass(frozen=True)
class Weight:
    """How one factor counts. A Bayesian score has its prior; a fact has none."""

    percent: float
    low_is_better: bool = False
    prior: Prior | None = None

    def points(self, values: Floats) -> Floats:
        z = score_z(values, self.prior) if self.prior else fact_z(values)
        signed = -z if self.low_is_better else z
        return np.nan_to_num(signed) * self.percent / 10 + 0.0  # Adding 0 turns -0 into 0.


@dataclass(frozen=True)
class ListRanking:
    """All that follows from the points of the ranked entities."""

    points: Floats

    @classmethod
    def of(cls, values: Floats, weights: Sequence[Weight]) -> "ListRanking":
        columns = [weight.points(column) for weight, column in zip(weights, values.T, strict=True)]
        return cls(np.column_stack(columns))

    def reweighted(self, *, old: Sequence[float], new: Sequence[float]) -> Floats:
        """The same entities' scores under other percentages."""
        factors = zip(self.points.T, old, new, strict=True)
        return self._added(points / was * percent for points, was, percent in factors)

    @cached_property
    def scores(self) -> Floats:
        return self._added(self.points.T)

    @cached_property
    def ranks(self) -> Ints:
        return competition_ranks(self.scores)

    @cached_property
    def order(self) -> Ints:
        """The rows by rank, and ties as they were given."""
        return np.argsort(self.ranks, kind="stable")

    @cached_property
    def grades(self) -> NDArray[np.str_]:
        """Empty on a short list, where a curve would fail one of five good entities."""
        if len(self.points) < FEWEST_GRADED:
            return np.full(len(self.points), "")
        steps = np.searchsorted(list(GRADES.values()), share_below(self.ranks), side="right")
        return np.array(list(GRADES))[steps]

    @cached_property
    def best_and_worst(self) -> tuple[Ints, Ints]:
        """The extremes of each rank, as one factor at a time weighs a quarter less or more."""
        best = worst = self.ranks
        for points in self.points.T:
            for change in WEIGHT_CHANGES:
                ranks = competition_ranks(self.scores + (change - 1) * points)
                best, worst = np.minimum(best, ranks), np.maximum(worst, ranks)
        return best, worst

    def _added(self, factors: Iterable[Floats]) -> Floats:
        """Factor by factor: NumPy's own order of adding depends on how a table lies in memory."""
        scores = np.full(len(self.points), float(TYPICAL_SCORE))
        for points in factors:
            scores += points
        return scores


def known_percent(known: Mask, percents: Sequence[float]) -> Floats:
    """What the factors that each entity has a value for weigh together."""
    weighing: Floats = (known * np.array(percents)).sum(axis=1)
    return weighing.round(DECIMALS)


def share_below(values: Floats | Ints) -> Floats:
    """(number lower + number equal, itself included, / 2) / n, for each value."""
    _, group, equal = np.unique(values, return_inverse=True, return_counts=True)
    places: Floats = equal.cumsum() - equal / 2
    return places[group] / len(values)


def fact_z(values: Floats) -> Floats:
    """Φ⁻¹ of each value's place in the order, so that one wild value moves nobody else."""
    from scipy.special import ndtri  # Slow to import, and most commands never get here.

    known = ~np.isnan(values)
    rounded = values[known]
    small = np.abs(rounded) < _WITHOUT_NINTH_DECIMAL
    rounded[small] = rounded[small].round(DECIMALS)
    z = np.full(len(values), np.nan)
    z[known] = ndtri(share_below(rounded))
    return z


def score_z(scores: Floats, prior: Prior) -> Floats:
    """(score − m) / sqrt(s² / E). Standardising it again would undo the shrinking."""
    return (scores - prior.mean) * (sqrt(prior.supported_weight) / sqrt(prior.variance))
