import random

import pytest

from rankings.tables.errors import BadValue
from rankings.tables.numbers import Mark, NumberCell, exactly, parse_number, read_number


@pytest.mark.parametrize(
    ("cell", "point", "comma", "unit"),
    [
        ("20,152", 20152, 20.152, ""),
        ("$9,100", 9100, None, "$"),
        ("9.100 €", 9.1, 9100, "€"),
        ("1\u202f234,5", None, 1234.5, ""),
        ("CHF 1’234.50", 1234.5, None, "CHF"),
        ("₹12,34,567", 1234567, None, "₹"),
        (" 25 % ", 25, 25, "%"),
        ("0.880", 0.88, None, ""),
        ("−.5", -0.5, None, ""),
        ("-$3", -3, -3, "$"),
        ("$-3", -3, -3, "$"),
        ("($1,200)", -1200, None, "$"),
        ("1,5E-3", None, 0.0015, ""),
    ],
)
def test_each_mark_that_fits_gives_a_reading(cell, point, comma, unit):
    assert read_number(cell) == (point, comma, unit)


def test_what_is_no_number_is_refused():
    cells = "nan inf -Infinity 1e999 2e15 1_000 1,2,3 1.2.3 12,34.5 10² ½ . $ $5% --5 2-4 0x1F"
    for cell in [*cells.split(), "", "1 2", "4 years", "1,234 567"]:
        with pytest.raises(BadValue):
            parse_number(cell)


def test_a_typed_number_has_a_decimal_point_unless_it_cannot():
    assert list(map(parse_number, ["1,500", "1.500", "0,5", "1.500,5"])) == [1500, 1.5, 0.5, 1500.5]


def test_a_percentage_is_divided_only_for_a_share():
    assert parse_number("1.1%") == 1.1
    assert parse_number("1.1%", share=True) == parse_number("0.011", share=True) == 0.011


def test_a_workbooks_number_is_the_same_under_either_mark():
    assert parse_number(NumberCell("1.234"), Mark.COMMA) == 1.234


def test_a_number_is_read_back_in_any_countrys_spelling():
    rng = random.Random(1)
    for _ in range(1000):
        decimals = rng.randrange(5)
        number = round(rng.uniform(-1, 1) * 10 ** rng.randrange(10), decimals)
        mark, sign, other = rng.choice([(Mark.POINT, ".", ","), (Mark.COMMA, ",", ".")])
        gap = rng.choice([other, " ", "\xa0", "'", ""])
        text = f"{number:,.{decimals}f}".translate({ord(","): gap, ord("."): sign})
        assert parse_number(rng.choice(["{}", "{}%", "€{}", "{} kr"]).format(text), mark) == number


def test_an_exact_number_has_one_reading():
    rng = random.Random(2)
    for _ in range(1000):
        number = rng.uniform(-1, 1) * 10 ** rng.randrange(-12, 15)
        number = rng.choice([number, round(number, 3), round(number, 0)])
        written = read_number(str(exactly(number)))
        assert written.point == number
        assert written.comma in (None, number)
