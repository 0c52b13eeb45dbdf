"""Keeps text from running as a formula in a spreadsheet, in a way that can be undone."""

import re

# Text that already starts with apostrophes gets one more, so that `unguard` is exact.
_NEEDS_GUARD = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run."""
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguard(text: str) -> str:
    """The text that `guard` was given."""
    return text[1:] if text.startswith("'") and _NEEDS_GUARD.match(text, 1) else text
