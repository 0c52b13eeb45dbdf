import random

import pytest

from rankings.tables.errors import BadValue
from rankings.tables.years import parse_year


def test_a_span_is_of_the_year_in_which_it_ends():
    rng = random.Random(1)
    spellings = ["{1}", " {1}.0", "{0}-{2}", "{0}/{1}", "{0} – {2}", "FY{1}", "AY {0}/{2}"]
    for year in range(1900, 2101):
        assert parse_year(rng.choice(spellings).format(year - 1, year, str(year)[2:])) == year
    assert parse_year("2018-22") == parse_year("2018-2022") == 2022


def test_months_dates_and_typing_errors_are_no_years():
    for cell in ["2023-06", "2005-09", "2011-12-01", "2023-22", "2023/2022", "23", "20233", "3023"]:
        with pytest.raises(BadValue, match="not a year"):
            parse_year(cell)
