from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from rankings.queries.search.segment import Listed, Segment

_WORDS = st.text("abcdeб", min_size=1, max_size=6)


@given(st.sets(_WORDS, max_size=40), _WORDS, st.integers(1, 2))
def test_the_quick_look_at_a_words_letters_loses_no_near_word(words, typed, slips):
    segment = Segment(Listed(n, 1, None, "", word, "", "", "", "") for n, word in enumerate(words))
    filed = set(segment.words_holding("a")).union(*map(segment.words_holding, "bcdeб"))
    every = {(OSA.distance(typed, word), word) for word in filed}
    assert set(segment.words_near(typed, slips)) == {n for n in every if 0 < n[0] <= slips}
