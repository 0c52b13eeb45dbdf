from math import inf

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rankings.scoring.manipulation import Target, typical_cost
from rankings.scoring.methods import Method, Values, apply_method
from rankings.scoring.ranking import Rules
from rankings.scoring.snapshot import Snapshot
from tests.scoring import by_hand
from tests.scoring.sums import history_of

YEAR = 2022
PATIENCE = 25


def target_of(method, entities, top, **rules):
    values = Values(Rules(**{"threshold": 3} | rules), half_life=2)
    return Target(apply_method(method, Snapshot(history_of(*entities), YEAR), values), top)


@given(by_hand.histories, st.sampled_from(Method), st.integers(1, 3))
def test_with_c_and_m_held_still_each_cost_is_the_first_that_works(entities, method, top):
    target, score = target_of(method, entities, top), by_hand.scorer(method, entities, YEAR)
    field = by_hand.scores(method, entities, YEAR)
    for row, entity in enumerate(entities):
        inside, others = row in by_hand.top(field, top), field[:row] + field[row + 1 :]
        reviews, expected = by_hand.through(entity, YEAR), PATIENCE
        for fakes in range(1, PATIENCE):
            reviews.append((YEAR, 1 if inside else 5))
            if ((by_hand.rank(score(reviews), others) or inf) <= top) != inside:
                expected = fakes
                break
        costs = target.costs_to_push_out if inside else target.costs_to_enter
        assert min(costs(np.array([row]))[0], PATIENCE) == expected


def test_no_number_lifts_a_mean_to_a_perfect_five():
    target = target_of(Method.MEAN, [{2020: [5]}, {2020: [5, 4]}], 1)
    assert target.costs_to_enter(np.array([1])).tolist() == [inf]


def test_no_number_pushes_anyone_out_without_a_rival_to_take_the_place():
    target = target_of(Method.BAYESIAN, [{2020: [5]}, {2020: [4]}], 2)
    assert target.costs_to_push_out(np.array([0, 1])).tolist() == [inf, inf]


def test_the_typical_cost_is_the_median_even_where_some_are_endless():
    assert typical_cost(np.array([inf, 3, 9, inf])) == 9
    assert typical_cost(np.array([])) is None
