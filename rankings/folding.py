"""Text reduced to what people type when they search."""

import re

from anyascii import anyascii

_INNER_PUNCTUATION = re.compile(r"\w[^\w\s'’]+\w")


def fold(text: str) -> str:
    """Lower-case ASCII words: "St. Mary's École" gives "st marys ecole"."""
    return " ".join(re.findall(r"[a-z0-9]+", re.sub(r"['`]", "", anyascii(text).lower())))


def run_together(text: str) -> list[str]:
    """The words with punctuation inside, as typed without it: "Texas A&M" gives ["am"]."""
    words = re.sub(r"\b(\w) & (\w)\b", r"\1&\2", text).split()
    punctuated = (word for word in words if _INNER_PUNCTUATION.search(word))
    return [fold(word).replace(" ", "") for word in punctuated]
