from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.scoring.facts import FactValues


def values_of(cells, choices=()):
    """From {(entity, year): number}."""
    entities, years = np.array(list(cells), dtype=np.int64).reshape(-1, 2).T
    return FactValues(entities, years, np.array(list(cells.values()), dtype=float), choices)


def by_hand(cells, entity, year, span):
    own = {when: number for (whose, when), number in cells.items() if whose == entity}
    recent = [when for when in own if year - 5 <= when <= year]
    if not recent:
        return (own[0], 0) if 0 in own else None
    window = [Fraction(own[when]) for when in own if 0 <= max(recent) - when < span]
    return float(sum(window) / len(window)), max(recent)


@given(
    st.dictionaries(
        st.tuples(st.integers(1, 3), st.sampled_from([0, *range(2010, 2023)])),
        st.integers(-1000, 1000).map(float),
        max_size=25,
    ),
    st.integers(2009, 2029),
    st.integers(1, 5),
)
def test_the_mean_is_of_the_years_that_end_with_the_latest_value(cells, year, span):
    asked = [4, 2, -1, 3, 1]
    column = values_of(cells).averaged(np.array(asked), year, years=span)
    assert [column.at(row) for row in range(5)] == [by_hand(cells, pk, year, span) for pk in asked]


@pytest.mark.parametrize(
    ("year", "latest"), [(2014, (1, 0)), (2015, (2, 2015)), (2020, (2, 2015)), (2021, (1, 0))]
)
def test_a_value_is_carried_for_five_years_and_then_the_undated_one_counts(year, latest):
    assert values_of({(7, 0): 1, (7, 2015): 2}).latest(np.array([7]), year).at(0) == latest


@pytest.mark.parametrize("number", [1.7e308, -1.7e308, 123456789.1, 0.1, 5e-324])
def test_the_mean_of_equal_values_is_that_value(number):
    values = values_of({(1, year): number for year in (2018, 2019, 2020)})
    assert values.averaged(np.array([1]), 2020, years=5).numbers.tolist() == [number]


def test_bounds_include_their_ends_and_no_value_meets_nothing():
    values = values_of({(1, 0): 0, (2, 0): 1, (3, 0): 2}, ("Online", "Private", "Public"))
    column = values.latest(np.array([1, 2, 3, 4]), 2020)
    assert column.meets(minimum=0, maximum=1).tolist() == [True, True, False, False]
    assert column.meets(choices=["Public", "Other"]).tolist() == [False, False, True, False]
    assert column.meets().tolist() == [True, True, True, False]
    assert column.at(1) == ("Private", 0)
