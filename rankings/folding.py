"""Text reduced to what people type when they search."""

import re

from anyascii import anyascii


def fold(text: str) -> str:
    """Lower-case ASCII words: "St. Mary's École" gives "st marys ecole"."""
    return " ".join(re.findall(r"[a-z0-9]+", re.sub(r"['`]", "", anyascii(text).lower())))
