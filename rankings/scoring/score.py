"""The Bayesian average, its prior mean, and the threshold method that it replaces.

A score of NaN means that the entity is not ranked.
"""

import numpy as np

from rankings.scoring.stars import Floats, RatingSums

NEUTRAL_RATING = 3.0
FEWEST_MEANS = 20


def bayesian_average(
    totals: Floats, counts: Floats, *, prior_weight: float, prior_mean: float
) -> Floats:
    """(C·m + Σ ratings) / (C + n), arranged so that no finite C overflows."""
    return prior_mean + (totals - counts * prior_mean) / (prior_weight + counts)


def bayesian_scores(sums: RatingSums, *, prior_weight: float, prior_mean: float) -> Floats:
    """Each entity's mean after adding `prior_weight` ratings of `prior_mean`."""
    return bayesian_average(
        sums.totals, sums.counts, prior_weight=prior_weight, prior_mean=prior_mean
    )


def average_prior_mean(sums: RatingSums) -> float:
    """The mean of the reviewed entities' plain means.

    A short list is padded with neutral means. Otherwise a new site's few single five-star
    reviews would make the prior nearly 5, and win.
    """
    means = sums.means[sums.reviewed]
    padding = max(FEWEST_MEANS - len(means), 0)
    return float(means.sum() + padding * NEUTRAL_RATING) / (len(means) + padding)


def threshold_scores(sums: RatingSums, *, threshold: int) -> Floats:
    """The plain mean of each entity that has at least `threshold` ratings."""
    return np.where(sums.counts >= threshold, sums.means, np.nan)
