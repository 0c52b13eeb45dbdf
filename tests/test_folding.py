import pytest

from rankings.folding import fold, run_together


@pytest.mark.parametrize(
    ("text", "folded"),
    [("St. Mary’s ÉCOLE", "st marys ecole"), ("Straße 1-a", "strasse 1 a"), ("Москва", "moskva")],
)
def test_folding_leaves_plain_words(text, folded):
    assert fold(text) == folded


def test_punctuated_words_are_also_run_together():
    name = "J.F.K. Texas A & M, St. Mary's Arts & Crafts, Winston-Salem"
    assert run_together(name) == ["jfk", "am", "winstonsalem"]
