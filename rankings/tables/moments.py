"""Finds the day and the time of day in a cell.

dateutil fills in the parts that a date lacks, and its fuzzy mode makes a date of "Room 12". So it
is given only what has the shape of a whole day or time. It is also slow, so the two are read
apart: then each has few enough values to be remembered.
"""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from dateutil import parser

_MONTH = "|".join(chain(*parser.parserinfo.MONTHS)).lower()
_PART, _YEAR = rf"(?:\d\d?|{_MONTH})", r"[12]\d{3}"
_GAP = r"(?:[ /.,-]+|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d))"
_WHOLE_DAY = rf"{_YEAR}{_GAP}{_PART}{_GAP}\d\d?|{_PART}{_GAP}{_PART}{_GAP}{_YEAR}"
_DAY_ALONE = re.compile(
    rf"[ /.,-]*({_WHOLE_DAY}|{_PART}{_GAP}{_PART}{_GAP}\d\d|{_YEAR}\d{{4}})[ /.,-]*"
)
# Among words the year must be in full, and no other number may be near: "Room 12, May 2023".
_DAY_IN_SENTENCE = re.compile(rf"\D*?\b(?!\d\d?,)({_WHOLE_DAY})\b\D*")
_FILLER = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)|\b(of|at)\b")
_LONGEST_DAY = 300

_CLOCK_START = re.compile(r"[\sT](?=\d\d?:\d\d)")
_CLOCK = re.compile(
    r"(?P<minute>\d\d?:\d\d)(?::(?P<second>[0-5]?\d)(?:\.(?P<fraction>\d+))?)?"
    r" ?(?P<half>[ap]\.?m\b\.?|[ap]m)? ?(?P<zone>[a-z]{0,5})"
    r"(?: ?(?P<hours>[+-](?:1[0-4]|0?\d)):?(?P<minutes>[0-5]\d)?(?: [a-z]{3,5}| \(\D+\))?)?"
    rf"(?P<year> {_YEAR})?\.?",
    re.IGNORECASE,
)
# Seconds, milliseconds, microseconds or nanoseconds. A spreadsheet's 1.53305E+12 has lost digits.
_UNIX = re.compile(r"\d{9,10}(?:\d{3}){0,3}(?:[.,]\d+)?|\d\.\d{6,}[eE]\+?[01]?\d")


class Day(NamedTuple):
    """The day under each order of day and month. Most ways to write it leave no choice."""

    dmy: date | None
    mdy: date | None


class Clock(NamedTuple):
    time: time
    zone: str = ""  # Its abbreviation, unless the time has an offset.
    year: str = ""  # It comes last in "Tue Jul 31 14:05:00 +0000 2018".


_NO_DAY = Day(None, None)
_MIDNIGHT = Clock(time())


def read_cell(text: str) -> tuple[Day, Clock]:
    if not (start := _CLOCK_START.search(text)):
        return _read_day(text), _MIDNIGHT
    if not (clock := _read_clock(text[start.end() :])):
        return _NO_DAY, _MIDNIGHT
    return _read_day(text[: start.start()] + clock.year), clock


def day_in(cell: str) -> Day:
    """Whatever time follows it."""
    start = _CLOCK_START.search(cell)
    return _read_day(cell[: start.start()] if start else cell)


def read_timestamp(text: str) -> datetime | None:
    """The forms that programs write: ISO 8601 and Unix time."""
    if text[4:5] == "-":
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            return None
    if ":" in text or not _UNIX.fullmatch(text):
        return None
    seconds = float(text.replace(",", "."))
    while seconds >= 10**10:
        seconds /= 1000
    return datetime.fromtimestamp(seconds, UTC)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


@lru_cache(maxsize=50_000)
def _read_day(text: str) -> Day:
    if len(text) > _LONGEST_DAY:
        return _NO_DAY
    text = _FILLER.sub("", _plain(text).lower())
    if not (found := _DAY_ALONE.fullmatch(text) or _DAY_IN_SENTENCE.fullmatch(text)):
        return _NO_DAY
    parts = re.findall(r"\d+|[a-z]+", found[1])
    year_is_first = parts[0].isdecimal() and len(parts[0]) > 2
    if not year_is_first and len(parts[2]) == 2:
        parts[2] = ("19" if parts[2] >= "69" else "20") + parts[2]
    if not year_is_first and "".join(parts).isdecimal():
        first, second, year = map(int, parts)
        return Day(_day_if_any(year, second, first), _day_if_any(year, first, second))
    with suppress(ValueError):
        day = parser.parse("/".join(parts)).date()
        return Day(day, day)
    return _NO_DAY


def _day_if_any(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError):
        return date(year, month, day)
    return None


@lru_cache(maxsize=100_000)
def _read_clock(text: str) -> Clock | None:
    if not text.strip("0123456789:."):
        with suppress(ValueError):
            # The usual case, at a tenth of the cost.
            return Clock(time.fromisoformat(f"0{text}" if text[1] == ":" else text))
    if not (found := _CLOCK.fullmatch(_plain(text))):
        return None
    minute, second, fraction, half, zone, hours, minutes, year = found.groups("")
    offset = f"{hours}:{minutes or '00'}" if hours else ""
    if (start := _read_minute(f"{minute} {half.replace('.', '')} {offset}")) is None:
        return None
    exact = start.replace(second=int(second or 0), microsecond=int(fraction[:6].ljust(6, "0")))
    return Clock(exact, "" if offset else zone, year)


@lru_cache(maxsize=20_000)
def _read_minute(text: str) -> time | None:
    with suppress(ValueError):
        return parser.parse(text).timetz()
    return None
