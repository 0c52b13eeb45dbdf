"""Reads cells that hold text, names and ids.

The parsers take many cells of a column at once: most have nothing to mend, and one look at all of
them shows that several times faster than a look at each.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any

from rankings.tables.errors import BadValue, quoted
from rankings.tables.formulas import unguard
from reviewsite.hints import Hint, use

Parser = Callable[[list[str]], list[Any]]  # From cells of a column to their values.

REMEMBERED_CELLS = 50_000

_MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "\\n"})
_CONTROL_CODE = re.compile(r"[\x00-\x1f\x7f]")
_SHORTENED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d+")
_PLAIN_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)")
_WHOLE_NUMBER = re.compile(r"-?\d+(\.0)?")
_SPREADSHEET_ERRORS = frozenset({"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"})
_PLAIN_PUNCTUATION = str.maketrans("‘’“”–—", "''\"\"--", "\u200b\ufeff")


def is_missing(cell: str) -> bool:
    """Whether the cell is empty, or holds what some program writes for empty."""
    return cell.strip().lower() in _MISSING


def one_of(values: Iterable[str]) -> Callable[[str], bool]:
    """A test of whether a cell is one of these: in any case, and a number by its value."""
    keys = set(map(_value_key, values))
    if all(isinstance(key, str) for key in keys):
        return lambda cell: cell.strip().casefold() in keys
    return lambda cell: _value_key(cell) in keys


def means_no_value(named: Iterable[str]) -> Callable[[str], bool]:
    """A test of whether a cell lacks a measurement. `named` are the file's own marks for that."""
    # "None" may be the lowest answer on a scale of words.
    return one_of([*_MISSING - {"none"}, "–", "—", "PrivacySuppressed", *named])


def name_as_missing(cell: str) -> Hint:
    """The advice to make this cell mean no value."""
    return use("missing", quoted(cell.strip())[1:-1])


def _value_key(cell: str) -> Decimal | str:
    text = cell.strip().casefold()
    return Decimal(text.replace(",", ".")) if _PLAIN_NUMBER.fullmatch(text) else text


def parse_texts(cells: Sequence[str], *, limit: int) -> list[str]:
    texts = list(map(str.strip, cells))
    together = "".join(texts)
    if "'" in together:
        texts = list(map(unguard, texts))
    if not together.isascii():
        texts = [unicodedata.normalize("NFC", text) for text in texts]
    if len(longest := max(texts, key=len, default="")) > limit:
        raise BadValue(
            f"{quoted(longest)} has {len(longest):,} characters. The limit is {limit:,}."
        )
    if "\0" in together:
        text = next(text for text in texts if "\0" in text)
        raise BadValue(f"{quoted(text)} holds a NUL character, which is not text.")
    return texts


def parse_names(cells: Sequence[str], *, limit: int) -> list[str]:
    """Text that is shown on one line."""
    names = list(map(" ".join, map(str.split, parse_texts(cells, limit=limit))))
    if _CONTROL_CODE.search("".join(names)):
        name = next(filter(_CONTROL_CODE.search, names))
        raise BadValue(f"{quoted(name)} holds a control code, which cannot be shown.")
    for error in _SPREADSHEET_ERRORS.intersection(names):
        raise BadValue(f"{quoted(error)} is a spreadsheet's error, left by a formula.")
    return names


def parse_ids(cells: Sequence[str], *, limit: int) -> list[str]:
    ids = parse_names(cells, limit=limit)
    if "E+" in "".join(ids) and (shortened := next(filter(_SHORTENED_NUMBER.fullmatch, ids), "")):
        raise BadValue(
            f"{quoted(shortened)} is a long number that a spreadsheet has shortened, so different "
            "ids may look the same. Format the column as text, and save the file again."
        )
    return ids


def blanking(is_blank: Callable[[str], bool], parse: Parser) -> Parser:
    """`parse`, for which the cells that `is_blank` picks are empty."""
    return lambda cells: parse(["" if is_blank(cell) else cell for cell in cells])


def cell_by_cell(parse: Callable[[str], Any]) -> Parser:
    """A parser of many cells from one of a single cell. Values repeat, so they are remembered."""
    remembering = lru_cache(REMEMBERED_CELLS)(parse)
    return lambda cells: list(map(remembering, cells))


def are_whole_numbers(cells: Iterable[str]) -> bool:
    """Whether a column holds only whole numbers, which some programs write as 101.0."""
    return all(_WHOLE_NUMBER.fullmatch(cell.strip()) or is_missing(cell) for cell in cells)


def other_spelling(number: str) -> str:
    """101 for 101.0, and 101.0 for 101."""
    return number.removesuffix(".0") if number.endswith(".0") else f"{number}.0"


def as_read(text: str, *, one_line: bool = True) -> str:
    """Stored text as it would be after a round trip, to compare with what a file gave."""
    text = unicodedata.normalize("NFC", text)
    return " ".join(text.split()) if one_line else re.sub("\r\n?", "\n", text.strip())


def name_key(name: str) -> str:
    """What two spellings of one name share. Accents count: Peña is not Pena."""
    plain = unicodedata.normalize("NFKC", name).translate(_PLAIN_PUNCTUATION)
    return " ".join(plain.casefold().split()).removesuffix(".")
