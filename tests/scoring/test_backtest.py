from math import sqrt
from statistics import fmean

import pytest
from hypothesis import given, settings

from rankings.scoring.backtest import Backtest, Candidate, run_backtest
from rankings.scoring.methods import Method
from rankings.scoring.ranking import Rules
from tests.scoring import by_hand
from tests.scoring.sums import history_of


def backtest_of(*entities, closed=None, **rules):
    return run_backtest(history_of(*entities, closed=closed), Rules(**rules), top=2, this_year=2030)


def misses(entities, method, **values):
    for year in by_hand.YEARS:
        forecasts = by_hand.scores(method, entities, year, **values)
        for entity, forecast in zip(entities, forecasts, strict=True):
            if by_hand.through(entity, year):
                forecast = forecast or by_hand.prior_mean(entities, year)
                yield from (rating - forecast for rating in entity.get(year + 1, []))


@settings(max_examples=25)
@given(by_hand.histories)
def test_the_error_and_newcomers_are_those_counted_review_by_review(entities):
    backtest = backtest_of(*entities)
    if not list(misses(entities, "mean")):
        assert backtest is None
        return
    years = [year for entity in entities for year in entity]
    for method, parameter, values in [
        (Method.MEAN, None, {}),
        (Method.THRESHOLD, 5, {"threshold": 5}),
        (Method.BAYESIAN, 3, {"weight": 3}),
        (Method.DECAY, 1, {"half_life": 1}),
    ]:
        errors = list(misses(entities, method, **values))
        tops = {
            year: by_hand.top(by_hand.scores(method, entities, year, **values), 2)
            for year in range(min(years), max(years) + 1)
        }
        candidate = backtest.tried(method, parameter)
        assert backtest.reviews == len(errors)
        assert candidate.rmse == pytest.approx(sqrt(fmean(error**2 for error in errors)))
        assert candidate.newcomers == pytest.approx(
            fmean(len(tops[year] - tops[year - 1]) for year in list(tops)[1:])
        )


def test_the_current_values_are_always_tried():
    backtest = backtest_of({2020: [5], 2021: [4]}, prior_weight=12.5, threshold=8, half_life=4)
    assert backtest.tried(Method.THRESHOLD, 8).share_ranked == 0
    assert backtest.tried(Method.BAYESIAN, 12.5).rmse == backtest.tried(Method.DECAY, 4).rmse


def test_an_entity_that_has_closed_is_not_forecast():
    assert backtest_of({2020: [5], 2022: [4]}, closed={0: 2021}) is None


def test_the_largest_c_within_half_a_percent_of_the_best_is_recommended():
    errors = {1: 0.9700, 3: 0.9622, 7: 0.9658, 10: 0.9700, 20: 0.9821}  # Those of MovieLens.
    candidates = [Candidate(Method.BAYESIAN, c, error, 1, 0) for c, error in errors.items()]
    assert Backtest(1, [2020], candidates).recommended.parameter == 7
