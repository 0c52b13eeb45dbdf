import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.tables.cells import means_no_value, name_key, parse_ids, parse_names, parse_texts
from rankings.tables.errors import BadValue, quoted
from rankings.tables.websites import parse_website


def test_text_keeps_its_lines_and_a_name_has_one():
    assert parse_texts([" Cafe\u0301\n\n ok "], limit=20) == ["Café\n\n ok"]
    assert parse_names([" Elm\u00a0 \nSchool "], limit=20) == ["Elm School"]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("x" * 21, "limit is 20"),
        ("a\0", "NUL"),
        ("\x1b[0m", "control"),
        ("#REF!", "error"),
        ("1.23E+15", "shortened"),
    ],
)
def test_a_cell_that_lost_its_value_or_cannot_be_stored_is_bad(cell, message):
    with pytest.raises(BadValue, match=message):
        parse_ids(["fine", cell], limit=20)


def test_names_match_whatever_their_case_and_typography_but_not_their_accents():
    assert name_key("ST. MARY’S  Ｅlm.") == name_key("St. Mary's Elm")
    assert name_key("Peña") != name_key("Pena")


def test_a_value_in_a_message_cannot_steer_a_terminal():
    assert quoted("\x1b[2Jé\n") == r'"\x1b[2Jé\n"'


@pytest.mark.parametrize(
    ("cell", "address"),
    [
        ("www.example.org/", "https://www.example.org/"),
        ("example.org:8080/a b", "https://example.org:8080/a%20b"),
        ("HTTP://example.org", "http://example.org"),
        ("N/A", ""),
    ],
)
def test_a_web_address_gets_its_scheme(cell, address):
    assert parse_website(cell) == address


@pytest.mark.parametrize(
    "cell",
    [
        "javascript:alert(1)",
        "java\nscript://a.org",
        "ftp://a.org",
        "me@a.org",
        "ask us",
        "http://[",
    ],
)
def test_nothing_else_becomes_a_link(cell):
    with pytest.raises(BadValue, match="not an http or https address"):
        parse_website(cell)


@given(st.integers(), st.sampled_from(["{}", " {} ", "{}.0", "{},00"]))
def test_a_number_that_means_no_value_is_compared_by_value(number, form):
    is_unrated = means_no_value([str(number)])
    assert is_unrated(form.format(number))
    assert not is_unrated(form.format(number + 1))


def test_the_word_none_may_be_an_answer():
    assert not means_no_value([])("None")
