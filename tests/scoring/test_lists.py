from math import isnan, nan, sqrt
from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.scoring.interval import Prior
from rankings.scoring.lists import ListRanking, Weight, known_percent

PRIOR = Prior(weight=10, mean=3.2, variance=1.3, supported_weight=6)
AWKWARD = [
    nan,
    -1.7e308,
    -2.5,
    -0.0,
    0,
    0.3,
    0.1 + 0.2,
    0.300000001,
    1e15,
    1e15 + 1,
    1e308,
    1.7e308,
]


def points_by_hand(values, weight):
    known = [round(value, 9) for value in values if not isnan(value)]

    def z(value):
        if weight.prior:
            return (value - 3.2) / sqrt(1.3 / 6)
        lower, equal = sum(each < round(value, 9) for each in known), known.count(round(value, 9))
        return NormalDist().inv_cdf((lower + equal / 2) / len(known))

    sign = -1 if weight.low_is_better else 1
    return [0 if isnan(value) else sign * z(value) * weight.percent / 10 for value in values]


def ranks_by_hand(rows, factor=0, change=1):
    scores = [round(50 + sum(row) + (change - 1) * row[factor], 9) for row in rows]
    return [1 + sum(other > score for other in scores) for score in scores]


@st.composite
def lists(draw):
    size = draw(st.integers(0, 24))
    weight = st.builds(Weight, st.integers(1, 60), st.booleans(), st.sampled_from([None, PRIOR]))
    weights = draw(st.lists(weight, min_size=1, max_size=4))
    stars = st.sampled_from([nan, 1, 2.75, 3.2, 4.4, 5])
    cells = [stars if weight.prior else st.sampled_from(AWKWARD) for weight in weights]
    return [draw(st.lists(cell, min_size=size, max_size=size)) for cell in cells], weights


@given(lists())
def test_points_ranks_and_their_range_agree_with_plain_python(drawn):
    columns, weights = drawn
    rows = list(zip(*map(points_by_hand, columns, weights), strict=True))
    tries = [ranks_by_hand(rows, j, k) for j in range(len(weights)) for k in (0.75, 1, 1.25)]

    ranking = ListRanking.of(np.array(columns, dtype=float).T, weights)

    assert ranking.scores == pytest.approx([50 + sum(row) for row in rows], abs=1e-9)
    assert ranking.ranks.tolist() == ranks_by_hand(rows)
    best, worst = ranking.best_and_worst
    assert best.tolist() == [min(ranks) for ranks in zip(*tries, strict=True)]
    assert worst.tolist() == [max(ranks) for ranks in zip(*tries, strict=True)]
    assert not np.signbit(ranking.points[ranking.points == 0]).any()


def ranked(values):
    return ListRanking.of(np.array(values, dtype=float)[:, None], [Weight(100)])


def test_a_place_on_the_edge_of_a_grade_gets_the_lower_one():
    # The first of 20 is at 0.5 / 20 = 0.025, and the last at 0.975.
    assert " ".join(ranked(range(20, 0, -1)).grades) == (
        "A A A- A- B+ B+ B+ B B B B- B- B- C+ C+ C+ C C C- D"
    )
    assert ranked(range(21, 0, -1)).grades[0] == "A+"


def test_equals_share_the_grade_of_their_middle_and_a_short_list_has_none():
    assert set(ranked([7] * 20).grades) == {"B-"}
    assert set(ranked(range(19)).grades) == {""}


def test_other_percentages_give_what_a_recipe_with_them_would():
    values = np.array([[1, 9], [2, nan], [3, 4], [4, 5]])
    stored = ListRanking.of(values, [Weight(70), Weight(30, low_is_better=True)])
    wanted = ListRanking.of(values, [Weight(20), Weight(80, low_is_better=True)])
    assert stored.reweighted(old=[70, 30], new=[20, 80]) == pytest.approx(wanted.scores)


def test_percentages_that_make_fifty_on_paper_make_fifty():
    percents = [0.3, 32.3, 17.4]
    assert sum(np.array(percents)) < 50
    assert known_percent(np.ones((1, 3), dtype=bool), percents).tolist() == [50]
