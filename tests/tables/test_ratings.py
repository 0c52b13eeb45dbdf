import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.tables.errors import BadValue
from rankings.tables.ratings import Scale, parse_rating
from tests.tables.refusals import refused

FOURS = ["4", " 4 ", "4.0", "4,0", "4/5", "4 / 5", "4 stars", "4 Stars", "4.0 out of 5 stars"]
FOURS += ["★★★★☆", "★★★★", "⭐️⭐️⭐️⭐️", "4★", "４", "4e0", "4 - Very good", "Rated 4 out of 5"]
FOURS += ["FOUR", "Four stars", "four out of five", "Rated 4 out of 5 stars", "4. Très bien"]
FOURS += ["Satisfied (4)", "4 - One of the best", "4 – I'd go again"]


@pytest.mark.parametrize("cell", FOURS)
def test_ways_to_write_four(cell):
    assert parse_rating(cell) == 4


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("8/10", "--rescale 1:10"),
        ("4/10", "--rescale 1:10"),
        ("★★★☆", "--rescale 1:4"),
        ("4.5", "--rescale 0.5:5"),
        ("★★★½☆", "--rescale 0.5:5"),
        ("4.2", "--rescale 1:5"),
        ("0", "not a whole number from 1 to 5"),
        ("6", "not a whole number from 1 to 5"),
        ("", "empty"),
        *((cell, "not a rating") for cell in ["NaN", "inf", "about 4", "3-4", "1e999", "4%"]),
    ],
)
def test_nothing_is_rounded_or_guessed(cell, message):
    with refused(BadValue, message):
        parse_rating(cell)


@pytest.mark.parametrize(
    ("scale", "cells", "stars"),
    [
        ("0.5:5", "0.5 1 1.5 2 2.5 3 3.5 4 4.5 5", [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]),
        ("1:10", "1 8/10 10", [1, 4, 5]),
        ("0:100", "12.4 12.5 37,5 62.5 87.5", [1, 2, 3, 4, 5]),
        ("-2:2", "-2 0 +2", [1, 3, 5]),
    ],
)
def test_rescaling_is_linear_and_rounds_halves_up(scale, cells, stars):
    assert [parse_rating(cell, Scale.parse(scale)) for cell in cells.split()] == stars


@pytest.mark.parametrize("cell", ["0", "11", "4/5"])
def test_a_rating_off_the_given_scale_is_not_cut(cell):
    with pytest.raises(BadValue, match="scale of 1 to 10"):
        parse_rating(cell, Scale.parse("1:10"))


@pytest.mark.parametrize("text", ["10", "5:5", "5:1", "a:b", "nan:5", "1:inf"])
def test_a_scale_runs_from_low_to_high(text):
    with pytest.raises(BadValue, match="not a scale"):
        Scale.parse(text)


@given(st.text("0123456789.,/e-+ ★☆½stars", max_size=8))
def test_any_cell_gives_stars_or_a_reason(cell):
    try:
        stars = parse_rating(cell)
    except BadValue:
        return
    assert str(stars) in cell or cell.count("★") == stars
