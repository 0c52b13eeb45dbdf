"""What the abbreviation of a time zone means, and which zone a header names."""

import re
from collections import defaultdict
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

# Mail headers define these so, although Asia and Cuba use the same letters.
AMERICAN = {"CST": -6, "CDT": -5, "PST": -8}
_HOURS = AMERICAN | {"PDT": -7, "Z": 0}

_NAME = re.compile(r"[A-Z][A-Za-z]+(?:/[\w+-]+)+")
# As a word of its own: "created_utc" and "createdUtc", but not "Outcome".
_UTC = re.compile(
    r"(?:(?<![A-Za-z])(?i:utc|gmt)|(?<=[a-z])(?:Utc|UTC))(?![A-Za-z])"
    r"(?: ?([+-])(1[0-4]|0?\d):?([0-5]\d)?)?"
)
_ABBREVIATION = re.compile(r'[(\["]([A-Z]{3,5}|Z)[)\]"]')


def zone_in_header(header: str, year: int) -> tzinfo | None:
    """As in "Created (UTC)", "Time (GMT+2)", "Date (EET)" or Qualtrics' "timeZone":"Asia/Tokyo"."""
    for name in _NAME.findall(header.replace("\\/", "/")):
        if name in _names():
            return ZoneInfo(name)
    if found := _UTC.search(header):
        sign, hours, minutes = found.groups("0")
        offset = timedelta(hours=int(hours), minutes=int(minutes))
        return timezone(-offset if sign == "-" else offset)
    zones = (zone_called(word, year) for word in _ABBREVIATION.findall(header))
    return next(filter(None, zones), None)


def zone_called(abbreviation: str, year: int) -> timezone | None:
    """None unless all the zones that went by it in that year had the same offset."""
    if abbreviation in _HOURS:
        return timezone(timedelta(hours=_HOURS[abbreviation]))
    offsets = _offsets_in(year).get(abbreviation, set())
    return timezone(next(iter(offsets))) if len(offsets) == 1 else None


def could_be_a_zone(word: str, year: int) -> bool:
    """The tz database has dropped many that are in use, such as SGT and BRT. All end in T."""
    return word.upper() in _offsets_in(year) or (word.isupper() and word.endswith("T"))


@cache
def _offsets_in(year: int) -> dict[str, set[timedelta]]:
    offsets = defaultdict(set)
    for zone in _zones():
        for month in (1, 7):
            local = datetime(year, month, 15, tzinfo=UTC).astimezone(zone)
            offsets[str(local.tzname()).upper()].add(local.utcoffset() or timedelta())
    return dict(offsets)


@cache
def _names() -> set[str]:
    return available_timezones()


@cache
def _zones() -> list[ZoneInfo]:
    return list(map(ZoneInfo, _names()))
