"""Reads cells that hold text, names and ids."""

import re
import unicodedata

from rankings.tables.errors import BadValue, quoted
from rankings.tables.formulas import unguard

_MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "\\n"})
_SHORTENED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d+")
_SPREADSHEET_ERRORS = frozenset({"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"})
_PLAIN_PUNCTUATION = str.maketrans("‘’“”–—", "''\"\"--", "\u200b\ufeff")


def is_missing(cell: str) -> bool:
    """Whether the cell is empty, or holds what some program writes for empty."""
    return cell.strip().lower() in _MISSING


def parse_text(cell: str, *, limit: int) -> str:
    text = unguard(cell.strip())
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    if len(text) > limit:
        raise BadValue(f"{quoted(text)} has {len(text):,} characters. The limit is {limit:,}.")
    if "\0" in text:
        raise BadValue(f"{quoted(text)} holds a NUL character, which is not text.")
    return text


def parse_name(cell: str, *, limit: int) -> str:
    """Text that is shown on one line."""
    name = " ".join(parse_text(cell, limit=limit).split())
    if name in _SPREADSHEET_ERRORS:
        raise BadValue(f"{quoted(name)} is a spreadsheet's error, left by a formula.")
    return name


def parse_id(cell: str, *, limit: int) -> str:
    identifier = parse_name(cell, limit=limit)
    if "E+" in identifier and _SHORTENED_NUMBER.fullmatch(identifier):
        raise BadValue(
            f"{quoted(identifier)} is a long number that a spreadsheet has shortened, so different "
            "ids may look the same. Format the column as text, and save the file again."
        )
    return identifier


def name_key(name: str) -> str:
    """What two spellings of one name share. Accents count: Peña is not Pena."""
    plain = unicodedata.normalize("NFKC", name).translate(_PLAIN_PUNCTUATION)
    return " ".join(plain.casefold().split())
