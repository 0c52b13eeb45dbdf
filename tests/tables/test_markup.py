from hypothesis import given
from hypothesis import strategies as st

from rankings.tables.markup import comparable, without_markup

PIECES = st.sampled_from(
    ["<br>", "<BR />", "&amp;", "amp;", "&", "<", "br>", "a", " ", "\n", "&lt;", "#38;", "&nbsp;"]
)


def test_only_breaks_and_references_change():
    kept = "2 < 3, <b>bold</b> ?a=1&copy=2 R&D; &notit; &#0; &#27; &#9999999;"
    assert without_markup(f"A<br/><BR>B &amp; C<br />\n{kept}<br>") == f"A\n\nB & C\n{kept}"


def test_a_reference_becomes_its_character_once():
    text = "&quot;It&#039;s&#x22; caf&eacute; &lt;br&gt; &amp;lt;"
    assert without_markup(text) == '"It\'s" café <br> &lt;'


def test_a_reference_completes_no_email_address():
    assert without_markup("al&#64;example&period;org") == "al&#64;example&period;org"


@given(st.lists(PIECES, max_size=12).map("".join).map(str.strip))
def test_a_text_compares_alike_however_it_was_stored(text):
    assert list(comparable([text])) == list(comparable([without_markup(text)]))
