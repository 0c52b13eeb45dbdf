import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.tables.near_names import NearNames

STORED = ["St. Mary's Academy", "École Bilingue", "Łódź High", "U.C.L.A.", "Smith-Jones", "C++"]
STORED += ["Fish & Chips", "Αθήνα", "Room 1.1", "Northfield", "かき", "Year 12 College", "?!"]
NAMES = NearNames(STORED)


def test_accents_and_punctuation_do_not_count():
    typed = ["St Marys Academy", "ecole bilingue", "Lodz High", "UCLA", "Smith Jones", "(C++)"]
    typed += ["Fish &amp; Chips", "ΑΘΗΝΑ"]
    assert list(map(NAMES.respellings, typed)) == [[name] for name in STORED[:8]]


@pytest.mark.parametrize("name", ["C", "C#", "Room 11", "North Field", "がき", "!", "c++"])
def test_all_else_does(name):
    assert NAMES.respellings(name) == []


def test_a_slip_is_offered_but_another_number_is_no_slip():
    assert NAMES.closest("St Mary's Acadamy") == "St. Mary's Academy"
    assert NAMES.closest("Year 13 College") == NAMES.closest("Oak Academy") == ""


@given(st.lists(st.sampled_from([*zip("aeoznc", "áèøźñç", strict=True), ("s", "'s"), ("t", "t.")])))
def test_a_name_is_found_by_its_plain_letters(letters):
    plain, marked = ("".join(each) for each in zip(("e", "é"), *letters, strict=True))
    assert NearNames([marked, plain + "x"]).respellings(plain) == [marked]
