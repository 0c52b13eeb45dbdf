"""The seven methods that staff compare."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, partial

import numpy as np

from rankings.scoring.ranking import Rules
from rankings.scoring.ranks import DECIMALS, competition_ranks
from rankings.scoring.score import NEUTRAL_RATING, bayesian_scores, threshold_scores
from rankings.scoring.snapshot import Snapshot
from rankings.scoring.stars import STARS, Floats, Ints, Mask, RatingSums

_Z_95 = 1.645
_WIDER_THAN_A_TIE = 1e-6


class Method(StrEnum):
    MEAN = "mean"
    THRESHOLD = "threshold"
    BAYESIAN = "bayesian"
    PERCENTILE = "percentile"
    DECAY = "decay"
    LISTED = "listed"
    LOWER_BOUND = "lower_bound"


@dataclass(frozen=True)
class Values:
    """A methodology's numbers, and the two that only other methods use."""

    rules: Rules
    percentile: float = 75
    half_life: float | None = 3


@dataclass(frozen=True)
class Outcome:
    """One method, applied to one year."""

    snapshot: Snapshot
    sums: RatingSums  # As this method counts them.
    formula: Callable[[RatingSums], Floats]  # With that year's C and m filled in.
    prior_weight: float | None = None
    _tops: dict[int, Mask] = field(default_factory=dict, init=False)

    @cached_property
    def scores(self) -> Floats:
        return np.where(self.snapshot.plain.reviewed, self.formula(self.sums), np.nan)

    @cached_property
    def ranks(self) -> Ints:
        return competition_ranks(self.scores)

    @cached_property
    def ranked(self) -> Mask:
        return ~np.isnan(self.scores)

    def top(self, size: int) -> Mask:
        """Everyone with a rank of `size` or better. Ties can make them more than `size`."""
        if size not in self._tops:
            self._tops[size] = self._find_top(size)
        return self._tops[size]

    def is_in_top(self, row: int, size: int) -> bool:
        """The same for one entity, and quicker."""
        scores = self.scores.round(DECIMALS)
        return bool(self.ranked[row] and np.count_nonzero(scores > scores[row]) < size)

    def _find_top(self, size: int) -> Mask:
        scores = self.scores[self.ranked]
        if len(scores) <= size:
            return self.ranked
        # Ranking only the contenders is several times quicker, and a back-test asks often.
        top: Mask = self.scores >= np.partition(scores, -size)[-size] - _WIDER_THAN_A_TIE
        top[top] = competition_ranks(self.scores[top]) <= size
        return top


def apply_method(method: Method, snapshot: Snapshot, values: Values) -> Outcome:
    plain, rules = snapshot.plain, values.rules
    match method:
        case Method.MEAN:
            return Outcome(snapshot, plain, partial(threshold_scores, threshold=1))
        case Method.THRESHOLD:
            return Outcome(snapshot, plain, partial(threshold_scores, threshold=rules.threshold))
        case Method.BAYESIAN:
            return _bayesian(snapshot, rules)
        case Method.PERCENTILE:
            weight = count_percentile(plain, values.percentile)
            return _bayesian(snapshot, replace(rules, prior_weight=weight))
        case Method.DECAY:
            return _bayesian(snapshot, replace(rules, half_life=values.half_life))
        case Method.LISTED:
            return _listed_average(snapshot, rules.threshold)
        case Method.LOWER_BOUND:
            return Outcome(snapshot, plain, lower_bound_scores)


def count_percentile(sums: RatingSums, percentile: float) -> float:
    """Of the reviewed entities' review counts; 1 if there are none."""
    counts = sums.counts[sums.reviewed]
    return float(np.percentile(counts, percentile)) if len(counts) else 1


def lower_bound_scores(sums: RatingSums) -> Floats:
    """Evan Miller's: the low end of the mean's interval, after adding one rating of each star."""
    counts = sums.counts + len(STARS)
    means = (sums.totals + STARS.sum()) / counts
    variances = (sums.squares + (STARS**2).sum()) / counts - means**2
    scores: Floats = means - _Z_95 * np.sqrt(variances / (counts + 1))
    return scores


def _bayesian(snapshot: Snapshot, rules: Rules) -> Outcome:
    weight, mean = rules.prior_weight, snapshot.prior_mean(rules)
    formula = partial(bayesian_scores, prior_weight=weight, prior_mean=mean)
    return Outcome(snapshot, snapshot.weighted(rules.half_life), formula, weight)


def _listed_average(snapshot: Snapshot, threshold: int) -> Outcome:
    """BeerAdvocate's: C and m are the mean count and the mean of means of those with T reviews."""
    listed = snapshot.plain[snapshot.plain.counts >= threshold]
    weight, mean = float(threshold), NEUTRAL_RATING
    if len(listed.counts):
        weight, mean = float(listed.counts.mean()), float(listed.means.mean())

    def formula(sums: RatingSums) -> Floats:
        scores = bayesian_scores(sums, prior_weight=weight, prior_mean=mean)
        return np.where(sums.counts >= threshold, scores, np.nan)

    return Outcome(snapshot, snapshot.plain, formula, weight)
