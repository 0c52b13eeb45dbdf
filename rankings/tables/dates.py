"""Reads a column of dates. One format holds for the whole column, so no row is guessed alone."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from itertools import chain, islice

from rankings.tables.cells import is_missing
from rankings.tables.errors import BadFile, BadValue, quoted
from reviewsite.hints import option

EARLIEST_YEAR = 1980
SAMPLE_SIZE = 200

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_NAIVE_EPOCH = _EPOCH.replace(tzinfo=None)
_ZERO, _MICROSECOND = timedelta(0), timedelta(microseconds=1)
_UNIX = re.compile(r"(\d{9,10}|\d{12,13})(?:[.,](\d+))?")
_SERIAL = re.compile(r"\d{5}([.,]\d+)?")
_CLOCK_START = re.compile(r"[\sT](?=\d\d?:\d\d)")
_FILLER = re.compile(
    r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)|(?<=sep)t\b|\b(of|at)\b"
)
_CLOCK = re.compile(r"([\d:.]+) ?([ap]m)? ?([a-z]*) ?(?:([+-])(\d\d?):?([0-5]\d)?)?")
_CLOCKS = ("%H:%M:%S", "%H:%M", "%H:%M:%S.%f")
_ZONE_HOURS = {"z": 0, "utc": 0, "gmt": 0, "est": -5, "edt": -4, "cst": -6, "cdt": -5}
_ZONE_HOURS |= {"mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "cet": 1, "cest": 2}


@dataclass(frozen=True, eq=False)
class DateFormat:
    example: str
    patterns: tuple[str, ...] = ()

    def read(self, cell: str) -> datetime | None:
        """The moment, naive unless the cell names its zone; None if it does not fit."""
        if self is UNIX:
            return _read_unix(cell)
        if self is ISO and cell[4:5] == "-":
            try:
                return datetime.fromisoformat(cell)
            except ValueError:
                pass
        day_text, clock_text = _split(cell)
        day, clock = _read_day(day_text, self.patterns), _read_clock(clock_text)
        return datetime.combine(day, clock) if day and clock else None


ISO = DateFormat("2018-07-31", ("%Y %m %d", "%Y%m%d"))
UNIX = DateFormat("1533045900")
DAY_FIRST = DateFormat("31/07/2018", ("%d %m %Y", "%d %m %y"))
MONTH_FIRST = DateFormat("7/31/2018", ("%m %d %Y", "%m %d %y"))
MONTH_NAMED = DateFormat(
    "31 July 2018",
    tuple(
        pattern.replace("%b", month)
        for pattern in ("%d %b %Y", "%b %d %Y", "%d %b %y", "%b %d %y", "%Y %b %d")
        for month in ("%b", "%B")
    ),
)
ORDERS = {"dmy": DAY_FIRST, "mdy": MONTH_FIRST}


def find_format(cells: Iterable[tuple[int, str]], *, column: str, order: str = "") -> DateFormat:
    """The format of a column, given as (line, cell). Reads all of it only where it has to."""
    dated = ((line, cell.strip()) for line, cell in cells if not is_missing(cell))
    sample = list(islice(dated, SAMPLE_SIZE))
    formats = (ISO, UNIX, MONTH_NAMED, DAY_FIRST, MONTH_FIRST)
    fits = Counter({form: sum(bool(form.read(cell)) for _, cell in sample) for form in formats})
    best = fits.most_common(1)[0][0]
    if best not in ORDERS.values():
        return best
    return ORDERS[order] if order else _find_order(chain(sample, dated), column)


def date_parser(
    form: DateFormat, *, zone: tzinfo, now: datetime
) -> Callable[[str], tuple[int, int]]:
    """A function from a cell to its microseconds since 1970, and its year in `zone`."""
    latest = microseconds(now)

    def parse(cell: str) -> tuple[int, int]:
        text = cell.strip()
        moment = form.read(text)
        if moment is None:
            raise BadValue(_why_not(text, form))
        year = moment.year
        if moment.tzinfo is None:
            count = (moment - _NAIVE_EPOCH - (zone.utcoffset(moment) or _ZERO)) // _MICROSECOND
        else:
            count = microseconds(moment)
            if year > 1 and count <= latest:  # The first and last years overflow in other zones.
                year = moment.astimezone(zone).year
        if year < EARLIEST_YEAR:
            raise BadValue(f"{quoted(text)} is before {EARLIEST_YEAR}.")
        if count > latest:
            raise BadValue(f"{quoted(text)} is in the future.")
        return count, year

    return parse


def microseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


def _find_order(dated: Iterator[tuple[int, str]], column: str) -> DateFormat:
    proofs: dict[DateFormat, str] = {}
    seen: set[str] = set()
    doubt = ""
    for line, cell in dated:
        day_text, _ = _split(cell)
        if day_text in seen:
            continue
        seen.add(day_text)
        day_first = _read_day(day_text, DAY_FIRST.patterns)
        month_first = _read_day(day_text, MONTH_FIRST.patterns)
        if day_first == month_first:
            continue
        if day_first and month_first:
            doubt = doubt or (
                f"{quoted(cell)} on line {line} may be {day_first.day} {day_first:%B} "
                f"or {month_first.day} {month_first:%B}"
            )
        elif (form := DAY_FIRST if day_first else MONTH_FIRST) not in proofs:
            proofs[form] = f"{quoted(cell)} on line {line}"
    if len(proofs) == 2:
        doubt = (
            f"{proofs[DAY_FIRST]} has the day first, but {proofs[MONTH_FIRST]} has the month first"
        )
    if len(proofs) != 1 and doubt:
        raise BadFile(
            f"Day and month cannot be told apart in column {quoted(column)}: {doubt}. Use ",
            option("date_order", "dmy"),
            " if the day comes first, or mdy if the month does.",
        )
    return next(iter(proofs), DAY_FIRST)


def _why_not(text: str, form: DateFormat) -> str:
    if _SERIAL.fullmatch(text):
        return (
            f"{quoted(text)} looks like a spreadsheet's number for a date. "
            "Format the column as dates, and save the file again."
        )
    return (
        f"{quoted(text)} is not a date in this column's format, which is like {form.example}. "
        "One format must hold for the whole column."
    )


def _split(cell: str) -> tuple[str, str]:
    """The day and the time of day. Apart, each has few enough values to be remembered."""
    start = _CLOCK_START.search(cell)
    return (cell[: start.start()], cell[start.end() :]) if start else (cell, "00:00")


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def _read_unix(cell: str) -> datetime | None:
    if not (match := _UNIX.fullmatch(cell)):
        return None
    number = float(f"{match[1]}.{match[2]}") if match[2] else int(cell)
    return datetime.fromtimestamp(number / 1000 if len(match[1]) > 10 else number, UTC)


@lru_cache(maxsize=50_000)
def _read_day(text: str, patterns: tuple[str, ...]) -> date | None:
    words = re.findall(r"[^\s/.,-]+", _FILLER.sub("", _plain(text)))
    if len(words) != 3 and len(text) != len("20180731"):
        return None
    moment = _first_fit(" ".join(words), patterns)
    return moment.date() if moment else None


@lru_cache(maxsize=100_000)
def _read_clock(text: str) -> time | None:
    if not (match := _CLOCK.fullmatch(_plain(text).replace(".m.", "m"))):
        return None
    digits, half, name, sign, hours, minutes = match.groups("")
    if not (half or name or sign):
        with suppress(ValueError):
            return time.fromisoformat(digits)  # The usual case, at a tenth of the cost.
    patterns = [f"{clock.replace('%H', '%I')}%p" for clock in _CLOCKS] if half else _CLOCKS
    moment = _first_fit(digits + half, patterns)
    if moment is None or (name and name not in _ZONE_HOURS) or int(hours or 0) > 14:
        return None
    if not (name or sign):
        return moment.time()
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
    offset = timedelta(hours=_ZONE_HOURS.get(name, 0)) + (-offset if sign == "-" else offset)
    return moment.time().replace(tzinfo=timezone(offset))


def _first_fit(text: str, patterns: Iterable[str]) -> datetime | None:
    for pattern in patterns:
        with suppress(ValueError):
            return datetime.strptime(text, pattern)  # noqa: DTZ007 - The caller adds the zone.
    return None
