"""What the abbreviation of a time zone means."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta, timezone
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

# Mail headers define these so, although Asia and Cuba use the same letters.
AMERICAN = {"CST": -6, "CDT": -5, "PST": -8}
_HOURS = AMERICAN | {"PDT": -7, "Z": 0}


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
def _zones() -> list[ZoneInfo]:
    return list(map(ZoneInfo, available_timezones()))
