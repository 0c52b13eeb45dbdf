from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from rankings.scoring.interval import Prior, score_intervals
from tests.scoring.sums import ratings, sums_of


def test_the_interval_of_four_five_star_reviews():
    low, high = score_intervals(sums_of([5] * 4), Prior(10, 3.5, 1, 10))
    assert (low[0], high[0]) == pytest.approx((3.4186, 4.4385), abs=5e-5)


@given(ratings, st.floats(0.5, 50), st.floats(1, 5), st.floats(0.1, 3), st.floats(0.1, 1))
def test_it_is_the_published_formula(given_ratings, c, m, variance, supported):
    n, mean, kappa = len(given_ratings), fmean(given_ratings), c + len(given_ratings)
    squares = sum((rating - mean) ** 2 for rating in given_ratings)
    v = (c * variance + squares + c * n * (mean - m) ** 2 / kappa) / kappa
    scale = (v * (c**2 / (c * supported) + n)) ** 0.5 / kappa
    expected = stats.t.interval(0.9, kappa, (c * m + sum(given_ratings)) / kappa, scale)

    low, high = score_intervals(sums_of(given_ratings), Prior(c, m, variance, c * supported))
    assert [low[0], high[0]] == pytest.approx(np.clip(expected, 1, 5))
