import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from rankings.scoring.agreement import Newcomers, default_top, rank_correlation
from rankings.scoring.comparison import Comparison
from rankings.scoring.methods import Method, Values, apply_method, lower_bound_scores
from rankings.scoring.ranking import Ranking, Rules
from rankings.scoring.snapshot import Snapshot, whole_years
from rankings.scoring.stability import track_stability
from tests.scoring import by_hand
from tests.scoring.sums import history_of, sums_of

VALUES = Values(Rules(threshold=3), half_life=2)
# Niche's neighborhood, then two with plenty of reviews.
NICHE = history_of({2020: [5] * 4, 2021: [5] * 2}, {2020: [5, 4] * 30}, {2020: [4] * 20})


def comparison_of(history, year, top=1, **rules):
    return Comparison(Snapshot(history, year), Values(Rules(**rules)), top)


def test_the_lower_bound_has_its_reference_values():
    assert lower_bound_scores(sums_of([5], [5] * 4)) == pytest.approx([2.406, 3.135], abs=5e-4)


@given(by_hand.histories, st.sampled_from(by_hand.YEARS), st.integers(1, 4))
def test_each_method_scores_and_picks_its_top_as_by_hand(entities, year, size):
    for method in Method:
        outcome = apply_method(method, Snapshot(history_of(*entities), year), VALUES)
        expected = by_hand.scores(method, entities, year)
        assert outcome.scores == pytest.approx(np.array(expected, dtype=float), nan_ok=True)
        assert set(outcome.top(size).nonzero()[0]) == by_hand.top(expected, size)


@given(by_hand.histories, st.sampled_from([None, 4.2]), st.sampled_from([None, 1e-9, 2]))
def test_the_two_main_methods_rank_as_an_edition_does(entities, mean, half_life):
    history, rules = history_of(*entities, closed={0: 2021}), Rules(4, mean, 2, half_life)
    comparison = Comparison(Snapshot(history, 2021), Values(rules), 3)
    edition = Ranking.of(history, 2021, rules)
    assert comparison.bayesian.ranks.tolist() == edition.ranks.tolist()
    assert comparison.threshold.ranks.tolist() == edition.threshold_ranks.tolist()


@given(by_hand.histories)
def test_rank_correlation_is_spearmans_over_those_that_both_rank(entities):
    comparison = comparison_of(history_of(*entities), 2022, threshold=3)
    both = comparison.threshold.ranked
    x, y = comparison.threshold.ranks[both], comparison.bayesian.ranks[both]
    found = rank_correlation(comparison.threshold, comparison.bayesian)
    if len(set(x)) < 2 or len(set(y)) < 2:
        assert found is None
    else:
        assert found == pytest.approx(spearmanr(x, y).statistic)


@pytest.mark.parametrize(("reviewed", "top"), [(0, 3), (39, 3), (159, 15), (9724, 100)])
def test_the_top_is_a_tenth_from_3_to_100(reviewed, top):
    assert default_top(reviewed) == top


def test_niches_neighborhood_leaps_from_unranked_to_first_by_threshold_alone():
    comparison = comparison_of(NICHE, 2021, prior_mean=3.5)
    count, [leap] = comparison.leaps(5)
    assert (count, leap.row) == (1, 0)
    assert (leap.before.threshold_rank, leap.after.threshold_rank) == (0, 1)
    assert (leap.before.score, leap.after.score) == pytest.approx((3.9286, 4.0625), abs=5e-5)
    assert comparison.newcomers(comparison.threshold, Method.THRESHOLD) == Newcomers(1, 1)
    assert comparison.newcomers(comparison.bayesian, Method.BAYESIAN) == Newcomers(0, 0)
    assert comparison.top_overlap == 0


def test_the_first_year_has_no_newcomers_and_no_leaps():
    comparison = comparison_of(NICHE, 2020)
    assert comparison.newcomers(comparison.bayesian, Method.BAYESIAN) is None
    assert comparison.leaps(5) == (0, [])


def test_no_one_loses_a_place_only_because_the_bayesian_list_is_longer():
    comparison = comparison_of(NICHE, 2020, prior_mean=3.5)
    assert comparison.bayesian.ranks.tolist() == [2, 1, 3]
    assert comparison.threshold.ranks.tolist() == [0, 1, 2]
    assert comparison.gains.tolist() == [0, 0, 0]
    assert comparison.shut_out().tolist() == [0]


def test_the_percentile_c_drifts_while_the_frozen_one_stands():
    history = history_of({2020: [5], 2021: [4] * 8}, {2020: [3] * 5})
    tracks = track_stability(history, range(2020, 2022), Values(Rules()), top=1)
    assert [year.prior_weight for year in tracks[Method.PERCENTILE]] == [4, 8]
    assert [year.prior_weight for year in tracks[Method.BAYESIAN]] == [10, 10]
    assert [(y.share_ranked, y.newcomers, y.from_unranked) for y in tracks[Method.THRESHOLD]] == [
        (0.5, None, None),
        (1, 1, 1),
    ]


def test_an_unfinished_year_counts_only_on_a_site_without_two_others():
    history = history_of({2019: [5], 2021: [4]})
    assert list(whole_years(history, this_year=2021)) == [2019, 2020]
    assert list(whole_years(history, this_year=2030)) == [2019, 2020, 2021]
    assert list(whole_years(NICHE, this_year=2021)) == [2020, 2021]
