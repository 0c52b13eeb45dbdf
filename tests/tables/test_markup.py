from hypothesis import given
from hypothesis import strategies as st

from rankings.tables.markup import comparable, without_markup

PIECES = st.sampled_from(["<br>", "<BR />", "&amp;", "amp;", "&", "<", "br>", "a", " ", "\n"])


def test_only_breaks_and_ampersands_change():
    kept = "2 < 3, <b>bold</b> &lt;br&gt; ?a=1&copy=2"
    assert without_markup(f"A<br/><BR>B &amp; C<br />\n{kept}<br>") == f"A\n\nB & C\n{kept}"


@given(st.lists(PIECES, max_size=12).map("".join).map(str.strip))
def test_a_text_compares_alike_however_it_was_stored(text):
    assert list(comparable([text])) == list(comparable([without_markup(text)]))
