from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rankings.scoring.manipulation import exact_cost
from rankings.scoring.methods import Method, Values
from rankings.scoring.ranking import Rules
from rankings.scoring.snapshot import Snapshot
from tests.scoring import by_hand
from tests.scoring.sums import history_of

YEAR = 2022
PATIENCE = 25


def cost_of(method, entities, row, top, **rules):
    values = Values(Rules(**{"threshold": 3} | rules), half_life=2)
    return exact_cost(method, Snapshot(history_of(*entities), YEAR), values, row=row, top=top)


def is_in_top(method, entities, row, top, fakes=(), **values):
    """Really add the reviews, and rank everyone again."""
    faked = list(entities)
    faked[row] = entities[row] | {YEAR: [*entities[row].get(YEAR, []), *fakes]}
    field = by_hand.scores(method, faked, YEAR, **values)
    return (by_hand.rank(field[row], field) or inf) <= top


@pytest.mark.parametrize("method", Method)
@settings(max_examples=15)
@given(entities=by_hand.histories, top=st.integers(1, 3), weight=st.sampled_from([0.5, 10, 50]))
def test_the_cost_is_the_first_number_that_works_when_all_are_ranked_again(
    method, entities, top, weight
):
    everyone = [*entities, {}]
    for row, entity in enumerate(everyone):
        inside = is_in_top(method, everyone, row, top, weight=weight)
        fake = [1 if inside else 5]
        works = (
            count
            for count in range(1, PATIENCE)
            if is_in_top(method, everyone, row, top, fake * count, weight=weight) != inside
        )
        cost = cost_of(method, entities, row if entity else None, top, prior_weight=weight)
        assert min(cost, PATIENCE) == next(works, PATIENCE)


def test_an_unreviewed_entity_needs_t_fakes_by_threshold_and_more_by_the_bayesian_method():
    leader = [{2020: [5] * 80 + [4] * 10}]  # It scores (10·3 + 440) / 100 = 4.7.
    assert cost_of(Method.THRESHOLD, leader, None, 1, threshold=5) == 5
    # (10·3 + 5·k) / (10 + k) ≥ 4.7 from k = 56.7.
    assert cost_of(Method.BAYESIAN, leader, None, 1, prior_mean=3) == 57


def test_an_unreviewed_entity_joins_m():
    # Its mean of 5 takes m from 3.0944 to 3.1944, and the leader to 4.7194.
    # (31.944 + 5·k) / (10 + k) ≥ 4.7194 from k = 54.3. With m held still it would be 55.6.
    assert cost_of(Method.BAYESIAN, [{2020: [5] * 80 + [4] * 10}], None, 1) == 55


def test_a_large_cost_is_exact_too():
    # (100 + 5·k) / (100 + k) ≥ 4.999 from k = 399,900.
    entities = [{2020: [5] * 999 + [4]}, {2020: [1] * 100}]
    assert cost_of(Method.MEAN, entities, 1, 1) == 399_900


@pytest.mark.parametrize("method", Method)
def test_no_number_pushes_anyone_out_without_a_rival_to_take_the_place(method):
    assert cost_of(method, [{2020: [5] * 3}, {2020: [4] * 3}], 0, 2) == inf


def test_no_number_lifts_a_mean_to_a_perfect_five():
    assert cost_of(Method.MEAN, [{2020: [5]}, {2020: [5, 4]}], 1, 1) == inf


@pytest.mark.parametrize("method", [Method.BAYESIAN, Method.PERCENTILE, Method.LISTED])
@settings(max_examples=10)
@given(entities=by_hand.histories, top=st.integers(1, 3))
def test_more_fakes_never_undo_a_success(method, entities, top):
    for rating, order in ((5, False), (1, True)):
        inside = [is_in_top(method, entities, 0, top, [rating] * k) for k in range(60)]
        if rating == 5 or inside[0]:
            assert inside == sorted(inside, reverse=order)
