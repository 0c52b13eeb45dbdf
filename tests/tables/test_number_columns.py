import math

import pytest

from rankings.tables.errors import BadFile, BadValue
from rankings.tables.number_columns import NumberColumn
from rankings.tables.numbers import NumberCell


def read(*cells, missing=(), **options):
    column = NumberColumn("Price", missing)
    column.survey(cells)
    return [None if math.isnan(n) else n for n in column.parser(**options)(list(cells))]


@pytest.mark.parametrize(
    ("other", "number"),
    [("0.5", 1234), ("1,000,000", 1234), ("$9,100", 1234), ("0,5", 1.234), ("1 234,567", 1.234)],
)
def test_one_cell_settles_the_mark_of_its_column(other, number):
    assert read("1,234", "7", other)[:2] == [number, 7]


def test_a_column_that_fits_both_marks_is_asked_about():
    with pytest.raises(BadFile, match=r'"1\.234" is 1\.234 with .* and 1234 with'):
        read("7", "1.234", "NA", "-999.0", missing=["-999"])
    assert read("7", "1.234", decimal="comma") == [7, 1234]
    assert read("7", "1 234", "25%") == [7, 1234, 25]


def test_a_workbooks_numbers_say_nothing_about_its_text():
    assert read(NumberCell("1.234"), NumberCell("0.5"), "2,5", "1.234") == [1.234, 0.5, 2.5, 1234]


def test_a_cell_with_another_mark_or_unit_than_most_is_bad():
    with pytest.raises(BadValue, match='"2,5" is not a number with a decimal point'):
        read("1.5", "2,5", "3.5")
    with pytest.raises(BadValue, match=r'"€2" is not in \$'):
        read("$1", "€2", "USD 3")


def test_marks_for_no_value_are_compared_by_value():
    cells = "$1.00", "1", "1,000", "privacysuppressed", "None", " . ", "'-5"
    assert read(*cells, missing=["1", "."]) == [None, None, 1000, None, None, None, -5]
