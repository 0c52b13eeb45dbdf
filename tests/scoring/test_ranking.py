from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.scoring.ranking import Ranking, Rules
from rankings.scoring.ranks import competition_ranks, listing_order
from tests.scoring.sums import categories, history_of, ranking_of


def test_the_restaurants_of_bayesian_sorting_by_rank():
    ranking = ranking_of(
        [5] * 4, [5] * 3, [4, 5], [5], [5], [5], [5] * 99 + [4] * 100, prior_weight=1, prior_mean=3
    )
    assert ranking.scores == pytest.approx([4.6, 4.5, 4, 4, 4, 4, 4.49])
    assert ranking.ranks.tolist() == [1, 2, 4, 4, 4, 4, 3]


def test_two_reviews_take_niches_neighborhood_from_unranked_to_first_only_by_threshold():
    history = history_of({2020: [5] * 4, 2021: [5] * 2}, {2020: [5, 4] * 50})
    before, after = (Ranking.of(history, year, Rules(prior_mean=3.5)) for year in (2020, 2021))
    assert (before.scores[0], after.scores[0]) == pytest.approx((3.9286, 4.0625), abs=5e-5)
    assert (before.threshold_ranks[0], after.threshold_ranks[0]) == (0, 1)
    assert (before.ranks[0], after.ranks[0]) == (2, 2)


def test_single_perfect_reviews_do_not_win_on_a_new_site():
    ranking = ranking_of([5], [5], [5], [5], [5] * 90 + [4] * 10)
    assert ranking.prior.mean == pytest.approx(3.495)
    assert ranking.scores == pytest.approx([3.6318] * 4 + [4.7723], abs=5e-5)


def test_each_entity_counts_once_in_the_prior_mean():
    assert ranking_of(*[[4]] * 24, [1] * 1000, []).prior.mean == pytest.approx(97 / 25)


def test_an_entity_without_a_review_has_no_score_and_no_rank():
    ranking = ranking_of([], [1])
    assert np.isnan(ranking.scores[0])
    assert ranking.ranks.tolist() == [0, 1]


def test_a_closed_entity_leaves_the_ranking_and_the_prior_mean_in_that_year():
    history = history_of({2019: [5]}, {2019: [1]}, closed={0: 2021})
    open_, closed = (Ranking.of(history, year, Rules()) for year in (2020, 2021))
    assert (open_.ranks.tolist(), open_.prior.mean) == ([1, 2], 3)
    assert (closed.ranks.tolist(), closed.prior.mean) == ([0, 1], 2.9)


def test_decay_weighs_the_score_but_not_the_count_or_the_prior_mean():
    history = history_of({2016: [1] * 4, 2018: [3] * 2, 2020: [5], 2021: [5]})
    ranking = Ranking.of(history, 2020, Rules(prior_weight=2, half_life=2))
    prior_mean = (15 / 7 + 19 * 3) / 20
    assert ranking.prior.mean == pytest.approx(prior_mean)
    assert ranking.plain.counts[0] == 7
    assert ranking.scores[0] == pytest.approx((2 * prior_mean + 1 + 3 + 5) / (2 + 3))


def test_scores_that_differ_only_by_rounding_error_tie():
    assert competition_ranks(np.array([0.1 + 0.2, 0.3, 0.4, 0.2])).tolist() == [2, 2, 1, 4]


def test_ties_are_listed_by_more_reviews_and_then_as_given():
    order = listing_order(np.array([2, 2, 0, 1, 2]), np.array([3.0, 9, 0, 1, 3]))
    assert order.tolist() == [3, 1, 0, 4]


@given(categories, st.integers(1, 60))
def test_scores_and_ranks_agree_with_exact_arithmetic(entities, weight):
    means = [Fraction(sum(e), len(e)) for e in entities] + [3] * (20 - len(entities))
    mean = sum(means) / len(means)
    exact = [(weight * mean + sum(e)) / (weight + len(e)) for e in entities]
    ranking = ranking_of(*entities, prior_weight=weight)
    assert ranking.scores == pytest.approx([float(score) for score in exact], abs=1e-12)
    assert ranking.ranks.tolist() == [1 + sum(o > score for o in exact) for score in exact]


@pytest.mark.filterwarnings("error")
@given(
    categories,
    st.floats(min_value=0, exclude_min=True, allow_infinity=False),
    st.none() | st.floats(min_value=0, exclude_min=True, allow_infinity=False),
)
def test_any_finite_c_and_half_life_give_a_score_inside_its_interval(entities, weight, half_life):
    history = history_of(*({2000 + i: e} for i, e in enumerate(entities)))
    ranking = Ranking.of(history, 2030, Rules(prior_weight=weight, half_life=half_life))
    low, high = ranking.intervals
    assert np.all((low >= 1) & (low <= ranking.scores + 1e-9))
    assert np.all((high <= 5) & (high >= ranking.scores - 1e-9))
