"""Reads CSV as a stream of numbered rows."""

import csv
import math
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from rankings.tables.errors import BadFile

ENCODINGS = {"utf_8": "utf_8_sig", "utf_16": "utf_16", "cp1252": "cp1252"}  # Best first.
DELIMITERS = ",;\t|"
MAX_LINE_CHARACTERS = 1_000_000
SAMPLE_BYTES = 256 * 1024

Row = tuple[int, list[str]]

# Strict, or one stray quotation mark would swallow the rows after it without a word.
_split = partial(csv.reader, skipinitialspace=True, strict=True)
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_SAVE_AGAIN = 'Save it as "CSV UTF-8" or as a workbook.'
_NOT_TEXT = f"The file is not all text in one of UTF-8, UTF-16 or Windows-1252. {_SAVE_AGAIN}"
# Nearly any bytes decode as Windows-1252. These are pieces of UTF-8, or words of another script.
_NOT_WINDOWS_1252 = re.compile(
    rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]|(?=[\xc0-\xff]{2})[\xa1-\xff]{5}"
)


class Misquoted(list[str]):
    """The cells of a line whose quotation marks do not pair up around whole cells."""


def find_encoding(path: Path) -> str:
    with path.open("rb") as file:
        # Plain ASCII says nothing about the encoding, however much of it comes first.
        blocks = iter(partial(file.read, SAMPLE_BYTES), b"")
        sample = next((block for block in blocks if not block.isascii()), b"")
        while not sample[-2:].isascii() and len(sample) < 2 * SAMPLE_BYTES and file.peek():
            sample += file.read(2)  # End on a whole character.
    # Every encoding that fits, since the library's own favourite garbles some valid UTF-8.
    matches = from_bytes(
        sample, cp_isolation=list(ENCODINGS), threshold=math.inf, preemptive_behaviour=False
    )
    fits = {name for match in matches for name in match.could_be_from_charset}
    encoding = next((codec for name, codec in ENCODINGS.items() if name in fits), None)
    if encoding is None or (encoding == "cp1252" and _NOT_WINDOWS_1252.search(sample)):
        raise BadFile(_NOT_TEXT)
    return encoding


def possible_delimiters(path: Path, encoding: str) -> str:
    with path.open(encoding=encoding, errors="replace") as file:
        first_line = file.readline(1000)
    if "\0" in first_line:
        raise BadFile(_NOT_TEXT)
    declared = _SEP_LINE.fullmatch(first_line)
    return declared[1] if declared else DELIMITERS


def read_rows(path: Path, encoding: str, delimiter: str) -> Iterator[Row]:
    """Each row with the line that it starts on. Every kind of line end becomes a newline."""
    record: list[str] = []
    line = 1
    with path.open(encoding=encoding, errors="surrogateescape") as file:
        lines = _lines(file, record)
        reader = _split(lines, delimiter=delimiter)
        while True:
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error:
                cells = _split_untidy(record, lines, delimiter, line)
            if line > 1 or not _SEP_LINE.fullmatch(record[0]):
                yield line, cells
            line += len(record)
            record.clear()


def _lines(file: TextIO, record: list[str]) -> Iterator[str]:
    """The file's lines, each also added to `record`."""
    number = 0
    try:
        for number, text in enumerate(iter(partial(file.readline, MAX_LINE_CHARACTERS), ""), 1):
            if len(text) == MAX_LINE_CHARACTERS:
                raise BadFile(f"Line {number} is over the limit of {len(text):,} characters.")
            if not text.isascii():
                text.encode()  # Fails on the bytes that could not be decoded.
            record.append(text)
            yield text
    except UnicodeError:
        raise BadFile(
            f"Line {number} is damaged, or not in the same encoding as the rest. {_SAVE_AGAIN}"
        ) from None


def _split_untidy(record: list[str], lines: Iterator[str], delimiter: str, line: int) -> list[str]:
    """Allow spaces after a closing quotation mark, which the strict reader does not."""
    text = "".join(record)
    is_open = text.count('"') % 2
    while is_open and len(text) < MAX_LINE_CHARACTERS and (more := next(lines, "")):
        text += more
        is_open ^= more.count('"') % 2
    quoted_cell = rf'("(?:[^"]++|"")*+")(?: +(?={re.escape(delimiter)}|$))?'
    try:
        return next(_split([re.sub(quoted_cell, r"\1", text)], delimiter=delimiter))
    except csv.Error as error:
        if "limit" in str(error):
            raise BadFile(
                f"Line {line} has a cell of more than {csv.field_size_limit():,} characters, "
                "or a quotation mark that is never closed."
            ) from None
    if is_open or len(record) > 1:
        raise BadFile(
            f"Line {line} has a quotation mark that is never closed, so the rows after it cannot "
            'be told apart. Close it, or write it twice ("") inside a quoted cell.'
        )
    return Misquoted(text.rstrip("\n").split(delimiter))
