"""Reads numbers as people write them: 20,152 or $9,100 or 1 234,5 or 25%."""

import math
import re
import unicodedata
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from rankings.tables.errors import BadValue, quoted

# Whole numbers up to here are exact, and sums and squares of them stay finite.
LARGEST = 10**15
PERCENT = "%"

_LONGEST_TEXT = 60
_SIGNS = "$£€¥₹₩₽₺₪₫₱₦₴฿"
_CURRENCY = rf"[A-Z]{{0,3}}[{_SIGNS}]|USD|EUR|GBP|CHF|CAD|AUD|SEK|NOK|DKK|PLN|CZK|kr\.?|zł|Kč"
_WRITTEN = re.compile(
    rf"(?P<sign>[+-]?) ?(?:(?P<before>{_CURRENCY}) ?(?P<inner_sign>[+-]?))?"
    r"(?P<digits>[0-9.,](?:[0-9.,' ]*[0-9.,])?)(?P<exponent>[eE][+-]?[0-9]{1,3})?"
    rf" ?(?P<after>%|{_CURRENCY})?"
)
_LIKE_A_THOUSAND = re.compile(r"^-?[1-9]\d{0,2}\.\d{3}(?!\d)")
_PLAIN_SIGNS = str.maketrans("−–’", "--'")
_USUAL_SIGNS = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "kr.": "kr"}
_COMMA_GROUPS_AFTER = frozenset("$£¥₹")  # No one means nine dollars ten by $9,100.


class Mark(StrEnum):
    """What stands before the decimals."""

    POINT = "point"
    COMMA = "comma"


class NumberCell(str):
    """A workbook's number. It has a decimal point here, whatever the sheet shows."""

    __slots__ = ()


class Written(NamedTuple):
    """A number under each decimal mark, or None where that mark does not fit."""

    point: float | None
    comma: float | None
    unit: str  # "%", a currency's sign, or nothing.

    def under(self, mark: Mark) -> float | None:
        return self.point if mark == Mark.POINT else self.comma


def _digits(mark: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?P<gap>[{other} '])\d{{3}}(?:(?P=gap)\d{{3}})*"
    in_lakhs = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if other == "," else ""
    return re.compile(rf"(?=.*\d)(?P<whole>\d*|{grouped}{in_lakhs})(?:[{mark}](?P<part>\d*))?")


_WITH_POINT, _WITH_COMMA = _digits(".", ","), _digits(",", ".")


def read_number(cell: str) -> Written | None:
    """Each way to read a cell, or None if it is no number."""
    if isinstance(cell, NumberCell):
        return Written(float(cell), float(cell), "")
    if len(cell) > _LONGEST_TEXT:
        return None
    if not cell.isascii():
        if any(unicodedata.category(character) == "No" for character in cell):
            return None  # 10² would be normalised to 102.
        cell = unicodedata.normalize("NFKC", cell).translate(_PLAIN_SIGNS)
    text = " ".join(cell.split())
    if text.startswith("(") and text.endswith(")"):  # An accountant's minus.
        text = f"-{text[1:-1]}"
    parts = _WRITTEN.fullmatch(text)
    if not parts or (parts["before"] and parts["after"]) or (parts["sign"] and parts["inner_sign"]):
        return None
    sign, exponent = parts["sign"] or parts["inner_sign"] or "", parts["exponent"] or ""

    def value(pattern: re.Pattern[str]) -> float | None:
        if not (found := pattern.fullmatch(parts["digits"])):
            return None
        whole = "".join(filter(str.isdigit, found["whole"]))
        return float(f"{sign}0{whole}.{found['part'] or 0}{exponent}") + 0.0  # No -0.0.

    point, comma = value(_WITH_POINT), value(_WITH_COMMA)
    if point is not None and "," in parts["digits"] and parts["before"] in _COMMA_GROUPS_AFTER:
        comma = None
    if point is None and comma is None:
        return None
    unit = parts["before"] or parts["after"] or ""
    return Written(point, comma, _USUAL_SIGNS.get(unit, unit))


def parse_number(cell: str, mark: Mark | None = None, *, share: bool = False) -> float:
    """A cell's number. 25% is 25, or as a `share` 0.25.

    Without `mark` it is a single number that someone typed. The site shows a decimal point, so
    1,500 is then 1500, and a comma is the mark only where a point cannot be, as in 0,5.
    """
    written = read_number(cell)
    if written is None:
        raise BadValue(f"{quoted(cell.strip())} is not a number.")
    mark = mark or (Mark.COMMA if written.point is None else Mark.POINT)
    number = written.under(mark)
    if number is None:
        raise BadValue(
            f"{quoted(cell.strip())} is not a number with a decimal {mark}, "
            "which is the mark of its column."
        )
    if not math.isfinite(number) or abs(number) > LARGEST:
        raise BadValue(f"{quoted(cell.strip())} is too large. The limit is {LARGEST:,}.")
    # Dividing floats would make 0.011000000000000001 of 1.1%.
    return float(Decimal(repr(number)) / 100) if share and written.unit == PERCENT else number


def parse_certain(text: str, *, share: bool = False) -> float:
    """A typed number that is to be stored. One that is another under each mark is refused."""
    number, written = parse_number(text, share=share), read_number(text)
    if written and written.point and written.comma and written.point != written.comma:
        either, other = exactly(written.point), exactly(written.comma)
        raise BadValue(f"{quoted(text.strip())} can be read two ways. Type {either} or {other}.")
    return number


def exactly(number: float) -> Decimal:
    """The number for a file: it is read back the same, and needs no one to say its mark."""
    text = repr(number).removesuffix(".0")
    return Decimal(_LIKE_A_THOUSAND.sub(r"\g<0>0", text))
