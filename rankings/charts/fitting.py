"""Fitting text into an SVG, which cannot wrap it, in whichever font the viewer has."""

import re
import unicodedata
from itertools import accumulate

# XML forbids the first three kinds. The rest would turn the text after them around.
_UNFIT = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")
_PILED_UP = 3  # Marks on one letter. No language needs more.
_ELLIPSIS = "…"
# In ems, a little over those of bold Arial.
_WIDTHS = {
    **dict.fromkeys(" .,:;'’|!ijlI", 0.3),
    **dict.fromkeys("frt()-·", 0.4),
    **dict.fromkeys("mwMW@%&…—ÆŒæœЖШЩЮМФЫжшщюфы", 1.0),
}


def printable(text: str) -> str:
    """On one line, and without what could break the image or spill over its other lines."""
    kept, marks = [], 0
    for character in " ".join(_UNFIT.sub(" ", text).split()):
        marks = marks + 1 if _is_mark(character) else 0
        if marks <= _PILED_UP:
            kept.append(character)
    return "".join(kept)


def width_of(text: str) -> float:
    """An estimate, in ems."""
    return sum(map(_width, text))


def wrap(text: str, *, ems: float, lines: int = 1) -> list[str]:
    """Broken between words where it can be. What does not fit ends in an ellipsis."""
    text = printable(text)
    if width_of(text) <= ems:
        return [text]
    if lines == 1:
        return [_start(text, ems - _width(_ELLIPSIS)).rstrip() + _ELLIPSIS]
    first = _start(text, ems)
    first = text[: len(first) + 1].rpartition(" ")[0] or first
    return [first, *wrap(text[len(first) :], ems=ems, lines=lines - 1)]


def _start(text: str, ems: float) -> str:
    return text[: sum(width <= ems for width in accumulate(map(_width, text)))]


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me", "Cf")


def _width(character: str) -> float:
    if _is_mark(character):
        return 0
    if unicodedata.category(character) == "So":  # Emoji.
        return 1.3
    if unicodedata.east_asian_width(character) in "WF":
        return 1.05
    if character >= "\u0900":  # The scripts of South and Southeast Asia have broad letters.
        return _WIDTHS.get(character, 0.85)
    return _WIDTHS.get(character, 0.76 if character.isupper() else 0.6)
