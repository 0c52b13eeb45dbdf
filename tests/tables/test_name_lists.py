import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.tables.name_lists import name_list, parse_name_list


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("A|B ; C,D  E F\nG", ["A", "B", "C", "D", "E F", "G"]),
        ("  Elm, Inc.   E.L.M. ||", ["Elm", "E.L.M."]),
        ('"Elm, The College" | The "Big" Elm', ["Elm, The College", 'The "Big" Elm']),
        ('"Big" Elm|Oak', ['"Big" Elm', "Oak"]),
        ("n/a", []),
        (" ", []),
    ],
)
def test_names_are_parted_and_junk_is_left_out(cell, names):
    assert parse_name_list(cell, limit=100) == names


@given(st.lists(st.text('aN ,;|"-', min_size=1).map(str.split).filter(bool).map(" ".join)))
def test_any_names_survive_a_cell(names):
    assert parse_name_list(name_list(names), limit=10_000) == names
