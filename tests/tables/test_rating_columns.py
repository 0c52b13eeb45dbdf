import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.tables.errors import BadFile, BadValue
from rankings.tables.rating_columns import RatingColumn, means_unanswered
from rankings.tables.ratings import parse_rating
from rankings.tables.word_scales import parse_scales
from tests.tables.refusals import refused

SCALES = [
    "Very dissatisfied,Dissatisfied,Neutral,Satisfied,Very satisfied",
    "Strongly disagree,Somewhat disagree,Neither agree nor disagree,Somewhat agree,Strongly agree",
    "Very unlikely,Unlikely,Neutral,Likely,Very likely",
    "Poor,Fair,Good,Very good,Excellent",
    "Very poor,Poor,Fair,Good,Excellent",
    "Very poor,Poor,Average,Good,Very good",
    "Poor,Fair,Average,Good,Excellent",
    "Terrible,Poor,Average,Very good,Excellent",
    "Bad,Poor,Average,Great,Excellent",
]
FROM_NOTHING = "Not at all likely,Slightly likely,Moderately likely,Very likely,Extremely likely"


def read(column, scale="", **more):
    cells = column.split(",")
    column = RatingColumn("Q", lambda: cells, parse_rating, parse_scales(scale), print, **more)
    return list(map(column.parse, cells))


@pytest.mark.parametrize("scale", [*SCALES, FROM_NOTHING])
def test_a_whole_usual_scale_needs_no_option(scale):
    assert read(scale) == read(scale.upper()) == [1, 2, 3, 4, 5]


@given(st.sampled_from(SCALES), st.lists(st.integers(1, 5), min_size=1, max_size=6))
def test_part_of_a_scale_is_read_rightly_or_asked_about(scale, stars):
    column = ",".join(scale.split(",")[star - 1] for star in stars)
    assert read(column, scale) == stars
    try:
        assert read(column) == stars
    except BadFile:
        assert "Poor" in scale


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ("Good,Excellent", '"Good" may be 3 or 4.*--scale .?Poor,Fair,Good,Very good,Excellent'),
        ("Agree,Somewhat agree,Strongly agree", "no usual scale.*--scale"),
        ("Not at all likely,Somewhat likely,Very likely", "no usual scale"),
    ],
)
def test_words_that_the_column_does_not_settle_are_asked_about(column, message):
    with refused(BadFile, message):
        read(column)


@pytest.mark.parametrize(
    ("column", "scale", "message"),
    [
        ("4,5,Good", "", "may be 3 or 4"),
        ("Agree,Pass", "", "--scale .*--missing Pass"),
        ("Mal,Super", "Mal,Bien", "not on the scale that was given"),
        ("Mal,2", "Mal,Bof,Bien", "not on the scale that was given"),
        ("Poor,Excellent", "Poor,Fair,Good", "not on the scale that was given"),
    ],
)
def test_a_stray_word_is_a_bad_row(column, scale, message):
    with refused(BadValue, message):
        read(column, scale)


@given(st.integers(2, 11))
def test_a_given_scale_of_any_length_is_mapped_linearly(steps):
    scale = ",".join("abcdefghijk"[:steps])
    exact = (1 + Fraction(4 * step, steps - 1) for step in range(steps))
    assert read(scale, scale) == [math.floor(value + Fraction(1, 2)) for value in exact]


def test_each_column_finds_its_own_scale():
    assert read("Agree,Neutral", "Neutral,Warm,Hot", is_rating=False) == [4, 3]
    assert read("Good,Poor", 'Non,"Oui, bien"; Poor,Good', is_rating=False) == [5, 1]
    assert read("1,4", "5,4,3,2,1") == [5, 2]


@pytest.mark.parametrize("text", ["Good", "Bad,,Good", "Bad,Good,bad", "Bad;Good"])
def test_a_scale_has_two_words_or_more_and_each_once(text):
    with pytest.raises(BadValue, match="not a scale"):
        parse_scales(text)


def test_declining_to_answer_is_no_rating_unless_it_is_on_the_scale():
    assert means_unanswered([], [])("Don’t know")
    assert not means_unanswered([], parse_scales("No,Don't know,Yes"))("Don’t know")
