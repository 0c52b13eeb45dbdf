import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rankings.scoring.arrays import NOT_FOUND, find, pair_off

numbers = st.lists(st.integers(-2, 2), max_size=12)


@given(numbers, numbers)
def test_each_value_is_paired_with_the_first_equal_one_that_is_free(values, among):
    free, expected = list(among), []
    for value in values:
        expected.append(free.index(value) if value in free else NOT_FOUND)
        if value in free:
            free[expected[-1]] = None
    assert pair_off(*(np.array(each, dtype=int) for each in (values, among))).tolist() == expected


@given(numbers, numbers)
def test_each_value_is_found_where_it_first_is(values, among):
    expected = [among.index(value) if value in among else NOT_FOUND for value in values]
    assert find(*(np.array(each, dtype=int) for each in (values, among))).tolist() == expected
