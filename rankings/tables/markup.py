"""The two pieces of HTML that scraping leaves in plain text. All else stays as it is written."""

import re
from collections.abc import Sequence

_BREAK = re.compile(r"<br ?/?>\n?", re.IGNORECASE)
_AMPERSANDS = re.compile("&(amp;)+")


def may_have_markup(text: str) -> bool:
    return "<" in text or "&" in text


def without_markup(text: str) -> str:
    return _BREAK.sub("\n", text).replace("&amp;", "&").strip() if may_have_markup(text) else text


def comparable(texts: Sequence[str]) -> Sequence[str]:
    """Each as the same text, whether or not it was stored with its markup."""
    if not may_have_markup("".join(texts)):
        return texts
    return [without_markup(_AMPERSANDS.sub("&", text)) for text in texts]
