from math import nan

import numpy as np
import pytest

from rankings.scoring.slips import find_slips

RATES = [0.3, 0.45, 0.5, 0.62, 0.8, 0.97]


def slips_in(*years):
    values = np.array(years, dtype=float)
    slips = find_slips(values)
    return list(zip(values[slips.odd].tolist(), slips.usual[slips.odd].tolist(), strict=True))


@pytest.mark.parametrize(
    ("values", "odd"),
    [
        ([*RATES, 45], [45]),
        ([30, 45, 50, 62, 80, 0.45], [0.45]),
        ([*RATES, -999], [-999]),
        ([*RATES * 10, 45, 62, 1.7e308], [45, 62, 1.7e308]),
        ([-3, -0.01, 0.02, 2, 4, 900], [900]),
        ([*RATES, 0, nan], []),
        ([2**power for power in range(20)], []),  # Sizes that are spread widely, without a gap.
        ([1, 1, 1, 100, 100, 100], []),
        ([0, 0, 0, 0, 0], []),
        ([0.4, 0.5, 45], []),
    ],
)
def test_a_value_far_from_nearly_all_the_others_is_odd(values, odd):
    assert [value for value, _ in slips_in(values)] == odd


def test_a_value_far_from_its_own_other_years_is_odd_though_others_have_such_values():
    sizes = [200, 900, 3000, 9000, 31_000]
    assert slips_in([2100, *sizes[1:]], sizes, [*sizes[:-1], 3100]) == [(2100, 200), (3100, 31_000)]


def test_of_two_years_far_apart_the_less_usual_is_odd():
    assert slips_in([4500, 20_000, 40_000, 60_000], [45_000, nan, 41_000, nan]) == [(4500, 45_000)]
