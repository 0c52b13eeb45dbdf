import numpy as np
import pytest

from rankings.scoring.variance import NoEstimate, estimate_prior_weight
from tests.scoring.sums import ranking_of, sums_of


def test_a_worked_analysis_of_variance():
    # Within: 4 / 4. Between: 3·1² + 3·1² = 6. So τ² = (6 − 1) / 3.
    estimate = estimate_prior_weight(sums_of([1, 2, 3], [3, 4, 5], []))
    assert (estimate.within, estimate.prior_weight) == pytest.approx((1, 0.6))


def test_it_recovers_the_ratio_that_the_data_were_drawn_with():
    # A beta-binomial's ratio of variances is 4 trials' share of its concentration: 20 / 4.
    random = np.random.default_rng(1)
    entities = [
        (1 + random.binomial(4, p, size=random.integers(2, 40))).tolist()
        for p in random.beta(12, 8, size=3000)
    ]
    assert estimate_prior_weight(sums_of(*entities)).prior_weight == pytest.approx(5, rel=0.08)


@pytest.mark.parametrize(
    ("entities", "why_not", "variance"),
    [
        ([], NoEstimate.ONE_ENTITY, 1),
        ([[1, 5]], NoEstimate.ONE_ENTITY, 8),
        ([[1], [5]], NoEstimate.SINGLE_REVIEWS, 1),
        ([[1, 1], [5, 5]], NoEstimate.NO_DISAGREEMENT, 1),
        ([[1, 5], [1, 5]], NoEstimate.NO_DIFFERENCE, 8),
    ],
)
def test_without_an_estimate_it_says_why_and_intervals_use_c(entities, why_not, variance):
    estimate = estimate_prior_weight(sums_of(*entities))
    assert (estimate.prior_weight, estimate.why_not) == (None, why_not)
    prior = ranking_of(*entities).prior
    assert (prior.variance, prior.supported_weight) == (variance, 10)
