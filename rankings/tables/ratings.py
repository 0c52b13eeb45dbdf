"""Reads ratings as people write them, and maps other scales onto 1 to 5."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rankings.tables.cells import name_as_missing
from rankings.tables.errors import BadFile, BadValue, quoted
from reviewsite.hints import Message, option, use

_NUMBER = r"[+-]?(?:\d{1,20}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:e[+-]?\d{1,2})?"
_LABEL = r"[^\W\d_][^\d()]*"  # A survey's, as in "5 - Excellent".
_WRITTEN = re.compile(
    rf"(?:rated |rating: )?(?P<value>{_NUMBER})(?: ?(?:stars?|★))?"
    rf"(?: ?(?:/|out of|of) ?(?P<top>{_NUMBER})(?: ?stars?)?)?"
    rf"(?: ?[-–—=:.)] ?{_LABEL}| \({_LABEL}\)|[.,])?"
)
_LABEL_FIRST = re.compile(rf"{_LABEL}\((\d{{1,3}})\)")
_NUMBER_WORDS = {w: str(n) for n, w in enumerate(["one", "two", "three", "four", "five"], 1)}
_DRAWN = re.compile(r"(?P<full>[★⭐]*)(?P<half>½?)(?P<empty>☆*)")
_USUAL_TOPS = (7, 10, 20, 100)


@dataclass(frozen=True)
class Scale:
    low: Fraction
    high: Fraction

    @classmethod
    def parse(cls, text: str) -> "Scale":
        ends = re.fullmatch(rf"\s*({_NUMBER})\s*:\s*({_NUMBER})\s*", text)
        if not ends or _number(ends[1]) >= _number(ends[2]):
            raise BadValue(
                f"{quoted(text)} is not a scale. Give its lowest and then its highest rating, "
                "as in 1:10 or 0.5:5."
            )
        return cls(_number(ends[1]), _number(ends[2]))

    def __str__(self) -> str:
        return f"{float(self.low):g} to {float(self.high):g}"


FIVE_STARS = Scale(Fraction(1), Fraction(5))


def parse_rating(cell: str, scale: Scale | None = None) -> int:
    """Whole stars from 1 to 5. Nothing is rounded unless the file's `scale` is given."""
    text = cell.strip()
    value, top = _read(text)
    if top == 0:  # The score of a quiz without points, in Google Forms.
        raise BadValue(
            f"{quoted(text)} is no rating. If another column has them, ",
            [use("mapping", field="rating"), "."],
        )
    if top is not None and top != (scale or FIVE_STARS).high:
        raise BadValue(
            f"{quoted(text)} is not on the scale of {scale or FIVE_STARS}. ",
            [f"If the whole column is out of {top}, ", use("rescale", f"1:{top}")],
            f", or 0:{top} if it starts at 0.",
        )
    if scale is None:
        if value not in (1, 2, 3, 4, 5):
            raise BadValue(f"{quoted(text)} is not a whole number from 1 to 5. ", _advice(value))
        return int(value)
    if not scale.low <= value <= scale.high:
        raise BadValue(f"{quoted(text)} is outside the scale of {scale}. ", _if_unrated(value))
    return math.floor(1 + 4 * (value - scale.low) / (scale.high - scale.low) + Fraction(1, 2))


def parse_answer(cell: str) -> int:
    """Whole stars from 1 to 5, on no other scale."""
    text = cell.strip()
    value, top = _read(text)
    if top not in (None, FIVE_STARS.high):
        raise BadValue(f"{quoted(text)} is not on the scale of {FIVE_STARS}, as answers must be.")
    if value not in (1, 2, 3, 4, 5):
        advice = "" if 0 < value < 5 else [" ", _if_unrated(value, "answer")]
        raise BadValue(f"{quoted(text)} is not a whole number from 1 to 5.", advice)
    return int(value)


def are_mostly_above_five(cells: Iterable[str]) -> bool:
    values = _count_values(cells)
    return 2 * sum(values[value] for value in values if value > FIVE_STARS.high) > values.total()


def check_five_stars(cells: Iterable[str], *, column: str) -> None:
    """Refuse a column that is mostly above 5. Its other ratings are on that longer scale too."""
    values = _count_values(cells)
    high = [value for value in values if value > FIVE_STARS.high]
    count = sum(values[value] for value in high)
    if count * 2 <= values.total():
        return
    top = next((top for top in _USUAL_TOPS if top >= max(high)), math.ceil(max(high)))
    message: list[Message] = [
        f"Most ratings in column {quoted(column)} are above 5 ({count:,} of {values.total():,}), "
        f"up to {_plain(max(high))}. Say which scale they are on, with ",
        [option("rescale", f"1:{top}"), f" if it runs from 1 to {top}."],
    ]
    if min(values) == 0:
        message += [
            " If it starts at 0, ",
            use("rescale", f"0:{top}"),
            ". ",
            _if_unrated(min(values)),
        ]
    elif len(high) == 1:
        message += [" ", _if_unrated(high[0])]
    raise BadFile(message)


def _count_values(cells: Iterable[str]) -> Counter[Fraction]:
    values: Counter[Fraction] = Counter()
    for cell in cells:
        with suppress(BadValue):
            values[_read(cell.strip())[0]] += 1
    return values


@lru_cache(maxsize=1000)
def _read(text: str) -> tuple[Fraction, Fraction | None]:
    """The rating, and what it is out of where the cell says so."""
    if not text:
        raise BadValue("The rating is empty.")
    if drawn := _DRAWN.fullmatch(re.sub("[ \ufe0f]", "", text)):
        value = len(drawn["full"]) + Fraction(len(drawn["half"]), 2)
        return value, Fraction(len(drawn[0])) if drawn["empty"] else None
    words = unicodedata.normalize("NFKC", text).lower().split()
    plain = " ".join(_NUMBER_WORDS.get(word, word) for word in words)
    if labelled := _LABEL_FIRST.fullmatch(" ".join(words)):
        plain = labelled[1]
    if written := _WRITTEN.fullmatch(" ".join(words)) or _WRITTEN.fullmatch(plain):
        return _number(written["value"]), _number(written["top"]) if written["top"] else None
    raise BadValue(
        f"{quoted(text)} is not a rating such as 4, 4/5, 4 stars or ★★★★☆. For a scale in words, ",
        [use("scale", "WORST,…,BEST"), ". If it means no answer, "],
        [name_as_missing(text), "."],
    )


def _number(text: str) -> Fraction:
    return Fraction(text.replace(",", "."))


def _advice(value: Fraction) -> Message:
    if 0 < value < 5 and value.denominator == 2:
        return "For half stars, ", use("rescale", "0.5:5"), "."
    if 1 < value < 5:
        return "To round it, ", use("rescale", "1:5"), "."
    if value <= 0:
        return _if_unrated(value)
    rescale = (
        "For another scale, ",
        use("rescale"),
        " with its lowest and highest rating, as in 1:10.",
    )
    return (_if_unrated(value), " ", rescale) if value > 10 else rescale


def _if_unrated(value: Fraction, what: str = "rating") -> Message:
    return f"If {_plain(value)} means no {what}, ", use("missing", _plain(value)), "."


def _plain(value: Fraction) -> str:
    return f"{float(value):.15g}"
