from xml.etree import ElementTree
from xml.sax.saxutils import escape

from hypothesis import given
from hypothesis import strategies as st

from rankings.charts.fitting import printable, width_of, wrap


def test_text_breaks_between_words_or_else_anywhere():
    assert wrap("Elm College of Art", ems=7, lines=2) == ["Elm College", "of Art"]
    assert wrap("東京工業大学附属高校", ems=4.5, lines=2) == ["東京工業", "大学附…"]


def test_marks_cannot_pile_up_and_the_direction_cannot_be_turned():
    assert printable("e" + "\u0301" * 50 + "\u202etxt") == "e\u0301\u0301\u0301 txt"


@given(st.text(st.characters()))
def test_any_text_fits_and_is_valid_in_xml(text):
    lines = wrap(text, ems=5, lines=2)
    assert len(lines) <= 2
    for line in lines:
        assert width_of(line) <= 5 + 1e-9
        assert ElementTree.fromstring(f"<a>{escape(line)}</a>").findtext(".") == line
