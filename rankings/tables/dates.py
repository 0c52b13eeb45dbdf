"""Reads a column of dates. Its forms may differ, but day and month have one order in all."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cached_property

from rankings.tables.errors import BadFile, BadValue, quoted
from rankings.tables.moments import Day, day_in, read_cell, read_timestamp
from rankings.tables.zones import AMERICAN, could_be_a_zone, zone_called
from reviewsite.hints import Message, option, use

EARLIEST_YEAR = 1980

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_NAIVE_EPOCH = _EPOCH.replace(tzinfo=None)
_ZERO, _MICROSECOND = timedelta(0), timedelta(microseconds=1)
_SPREADSHEET_NUMBER = re.compile(r"\d{5}([.,]\d+)?|\d[.,]\d+E\+\d+")


@dataclass
class DateColumn:
    header: str
    cells: Callable[[], Iterable[tuple[int, str]]]  # Each line and cell. Read only for the order.
    zone: tzinfo
    now: datetime
    notify: Callable[[str], None]  # Told once of each thing that is assumed.
    order: str = ""
    header_zone: tzinfo | None = None  # For times. A bare day stays that day on the site.
    _unsure_zones: set[str] = field(default_factory=set)

    def parse(self, cell: str) -> int:
        """Its microseconds since 1970."""
        text = cell.strip()
        moment = read_timestamp(text) or self._read(text)
        if moment.tzinfo is None:
            zone = self.header_zone if self.header_zone and ":" in text else self.zone
            offset = zone.utcoffset(moment) or _ZERO
            count = (moment - _NAIVE_EPOCH - offset) // _MICROSECOND
        else:
            count = microseconds(moment)
        earliest, latest = self._range
        if count < earliest:
            raise BadValue(f"{quoted(text)} is before {EARLIEST_YEAR}.")
        if count > latest:
            raise BadValue(f"{quoted(text)} is in the future.")
        return count

    @cached_property
    def _range(self) -> tuple[int, int]:
        return microseconds(datetime(EARLIEST_YEAR, 1, 1, tzinfo=self.zone)), microseconds(self.now)

    def _read(self, text: str) -> datetime:
        days, clock = read_cell(text)
        day = self._choose(days, text) if days.dmy != days.mdy else days.dmy
        if day is None:
            raise BadValue(_why_not(text))
        if not clock.zone:
            return datetime.combine(day, clock.time)
        name, year = clock.zone.upper(), min(max(day.year, EARLIEST_YEAR), self.now.year)
        zone = zone_called(name, year)
        if not (zone or could_be_a_zone(clock.zone, year)):
            raise BadValue(f"{quoted(text)} is not a date: {quoted(clock.zone)} is no time zone.")
        if (zone is None or name in AMERICAN) and name not in self._unsure_zones:
            self._unsure_zones.add(name)
            where = "North America" if zone else self.header_zone or f"the site's zone, {self.zone}"
            self.notify(f"{name} may mean several time zones. Such times are read as in {where}.")
        return datetime.combine(day, clock.time, zone)

    def _choose(self, days: Day, text: str) -> date:
        self.order = self.order or self._find_order()
        if day := days.dmy if self.order == "dmy" else days.mdy:
            return day
        first = "day" if self.order == "dmy" else "month"
        raise BadValue(
            f"{quoted(text)} is not a date with the {first} first. One order holds for the whole "
            "column: correct this cell, or ",
            [use("date_order", "mdy" if self.order == "dmy" else "dmy"), "."],
        )

    def _find_order(self) -> str:
        proofs: dict[str, str] = {}
        doubt = ""
        firsts: dict[Day, tuple[int, str]] = {}
        for place in self.cells():
            firsts.setdefault(day_in(place[1]), place)
        for (dmy, mdy), (line, cell) in firsts.items():
            where = f"{quoted(cell.strip())} on line {line}"
            if dmy and mdy and dmy != mdy:
                doubt = doubt or f"{where} may be {dmy.day} {dmy:%B} or {mdy.day} {mdy:%B}"
            elif dmy != mdy:
                proofs.setdefault("dmy" if dmy else "mdy", where)
        if len(proofs) == 1:
            return next(iter(proofs))
        if proofs:
            doubt = f"{proofs['dmy']} has the day first, but {proofs['mdy']} has the month first"
        raise BadFile(
            f"Day and month cannot be told apart in column {quoted(self.header)}: {doubt}. Use ",
            option("date_order", "dmy"),
            " if the day comes first, or mdy if the month does.",
        )


def microseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


def _why_not(text: str) -> Message:
    if _SPREADSHEET_NUMBER.fullmatch(text):
        return (
            f"{quoted(text)} looks like a spreadsheet's number for a date. "
            "Format the column as dates, and save the file again."
        )
    return (
        f"{quoted(text)} is not a date with a day, a month and a year, such as 2018-07-31. ",
        ["If the column has no such dates, ", use("mapping", "", field="date")],
        [" and ", use("default_date", "YYYY-MM-DD"), "."],
    )
