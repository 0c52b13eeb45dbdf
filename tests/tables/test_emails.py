import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.tables.emails import count_emails, mask_emails


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Ask a.b+c@mail.example.co.uk.", "Ask [email]."),
        ("'o'neil@example.org', <AL@EXAMPLE.COM>", "'[email]', <[email]>"),
        ("mailto:zoë@école.example?subject=x", "mailto:[email]?subject=x"),
        ("иван@пример.рф", "[email]"),
        ("連絡はal@example.jpまで", "連絡は[email]まで"),
        ("a@b.co", "[…]"),
    ],
)
def test_an_address_goes_and_what_is_around_it_stays(text, masked):
    assert mask_emails(text) == masked
    assert count_emails(text) == masked.count("[")


@pytest.mark.parametrize("text", ["@elm.school", "2@3.50", "meet @ noon. Then", "me@home"])
def test_other_uses_of_the_sign_stay(text):
    assert mask_emails(text) == text


@given(st.lists(st.sampled_from(["a", "bc", "@", ".", "-", " ", "1", "@de.fg"])).map("".join))
def test_masked_text_has_no_address_and_is_no_longer(text):
    masked = mask_emails(text)
    assert count_emails(masked) == 0
    assert len(masked) <= len(text)


def test_a_long_run_of_letters_is_searched_quickly():
    start = time.process_time()
    assert count_emails("a." * 20_000 + "@") == 0
    assert time.process_time() - start < 1
