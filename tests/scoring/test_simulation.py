import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.scoring.simulation import Experiment, reviews_needed, simulate


@pytest.mark.parametrize(
    ("change", "final_score", "first_entry", "left"),
    [
        ({}, 4.480, (17, 30, 51), 0.28),
        ({"draws": "stars"}, 4.458, (16, 28, 51), 0.38),
        ({"prior_weight": 20}, 4.461, (40, 60, 87), 0.29),
        ({"prior_weight": 50}, 4.409, (117, 149, 185), 0.30),
        ({"prior_mean": 1}, 4.431, (100, 129, 164), 0.28),
        ({"sd": 0.1}, 4.480, (27, 31, 34), 0),
        ({"sd": 1}, 4.481, (10, 26, 73), 0.55),
    ],
)
def test_the_articles_experiments_have_their_reference_values(
    change, final_score, first_entry, left
):
    run = simulate(Experiment(trials=4000, **change))
    assert run.score[-1] == pytest.approx(final_score, abs=0.002)
    entries = [reviews_needed(run.first_entry, share) for share in (0.05, 0.5, 0.95)]
    assert entries == pytest.approx(first_entry, abs=2)
    assert run.share_left_band == pytest.approx(left, abs=0.02)


def test_without_noise_the_distance_is_the_formula_and_the_bands_edge_is_outside():
    run = simulate(Experiment(sd=0, trials=1))
    assert run.distance == pytest.approx(10 * 1 / (10 + np.arange(1, 501)))
    assert run.first_entry.tolist() == run.settled.tolist() == [31]  # At 30 it is on the edge.


def test_a_score_that_does_not_get_there_is_never():
    run = simulate(Experiment(reviews=10, sd=0.1))
    assert (reviews_needed(run.first_entry), reviews_needed(run.settled)) == (None, None)
    assert run.share_left_band == 0


@given(st.integers(0, 999), st.integers(1, 40), st.floats(0.1, 20), st.floats(0, 5))
def test_it_equals_a_plain_loop_over_the_same_draws(seed, reviews, weight, prior_mean):
    run = simulate(Experiment(weight, prior_mean, 4, 1.5, 0.3, reviews, trials=3, seed=seed))
    curves = []
    for trial, ratings in enumerate(np.random.default_rng(seed).normal(4, 1.5, (3, reviews))):
        counts = range(1, reviews + 1)
        scores = [(weight * prior_mean + sum(ratings[:n])) / (weight + n) for n in counts]
        inside = [abs(score - ratings.mean()) < 0.3 for score in scores]
        assert run.first_entry[trial] == next((n for n in counts if inside[n - 1]), np.inf)
        assert run.settled[trial] == next((n for n in counts if all(inside[n - 1 :])), np.inf)
        curves.append([scores, np.abs(scores - ratings.mean()), inside])
    found = np.array([run.score, run.distance, run.share_in_band])
    assert found == pytest.approx(np.mean(curves, axis=0))
