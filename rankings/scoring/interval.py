"""How sure a score is."""

from dataclasses import dataclass

import numpy as np

from rankings.scoring.score import bayesian_scores
from rankings.scoring.stars import Floats, RatingSums


@dataclass(frozen=True)
class Prior:
    """What is assumed of every entity in one ranking, before its own ratings are seen."""

    weight: float  # C
    mean: float  # m
    variance: float  # s²
    supported_weight: float  # E: as much of C as the data support

    def scores(self, sums: RatingSums) -> Floats:
        return bayesian_scores(sums, prior_weight=self.weight, prior_mean=self.mean)


def score_intervals(sums: RatingSums, prior: Prior) -> tuple[Floats, Floats]:
    """The Normal-Gamma posterior's 90% interval, widened where C is more than the data support.

        κ = C + n
        v = (C·s² + Σ(x − x̄)² + C·n·(x̄ − m)²/κ) / κ
        interval = score ± t(0.95, κ) · sqrt(v · (C²/E + n)) / κ

    It is computed in terms of C/κ, so that no finite C overflows.
    """
    from scipy.special import stdtrit  # Slow to import, and most commands never get here.

    kappa = prior.weight + sums.counts
    share = prior.weight / kappa
    surprise = sums.counts * np.nan_to_num(sums.means - prior.mean) ** 2
    distinct, row = np.unique(kappa, return_inverse=True)
    with np.errstate(all="ignore"):
        variance = share * prior.variance + (sums.deviations + share * surprise) / kappa
        spread = np.sqrt(variance * (share**2 / prior.supported_weight + (1 - share) / kappa))
        margin = np.nan_to_num(stdtrit(distinct, 0.95)[row] * spread, nan=np.inf)
    scores = prior.scores(sums)
    return np.clip(scores - margin, 1, 5), np.clip(scores + margin, 1, 5)
