"""Reads the year that a figure is of. A span, such as 2022-23, is of the year in which it ends."""

import re
import unicodedata

from rankings.tables.errors import BadValue, quoted

FIRST_FACT_YEAR, LAST_FACT_YEAR = 1800, 2200

_WRITTEN = re.compile(
    r"(?:[afs]y ?)?(?P<start>[0-9]{4})(?:\.0| ?[-–—/_] ?(?P<end>[0-9]{2}|[0-9]{4}))?"
)


def written_year(cell: str) -> int | None:
    text = " ".join(unicodedata.normalize("NFKC", cell).lower().split())
    written = _WRITTEN.fullmatch(text)
    return _last_year(int(written["start"]), written["end"]) if written else None


def parse_year(cell: str) -> int:
    if not (year := written_year(cell)):
        raise BadValue(
            f"{quoted(cell.strip())} is not a year. Write it like 2023, 2022-23 or 2022/2023."
        )
    if not FIRST_FACT_YEAR <= year <= LAST_FACT_YEAR:
        raise BadValue(
            f"{quoted(cell.strip())} is not a year from {FIRST_FACT_YEAR} to {LAST_FACT_YEAR}."
        )
    return year


def _last_year(start: int, end: str | None) -> int | None:
    if end is None:
        return start
    if len(end) == 4:
        return int(end) if int(end) >= start else None
    length = (int(end) - start) % 100
    could_be_a_month = 1 <= int(end) <= 12
    return start + length if length == 1 or (length <= 10 and not could_be_a_month) else None
