"""Reads CSV as a stream of numbered rows."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from io import TextIOWrapper
from typing import TextIO

from rankings.tables.encodings import NOT_TEXT, Encoding
from rankings.tables.errors import BadFile
from rankings.tables.scratch import Document
from reviewsite.hints import use

DELIMITERS = ",;\t|"
MAX_LINE_CHARACTERS = 1_000_000

Row = tuple[int, list[str]]

# Strict, or one stray quotation mark would swallow the rows after it without a word.
_split = partial(csv.reader, skipinitialspace=True, strict=True)
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)


class Misquoted(list[str]):
    """The cells of a line whose quotation marks do not pair up around whole cells."""


def possible_delimiters(document: Document, encoding: Encoding) -> str:
    first_line = re.sub("(?s)[\r\n].*", "\n", encoding.opening(document))
    if "\0" in first_line:
        raise BadFile(NOT_TEXT)
    declared = _SEP_LINE.fullmatch(first_line)
    return declared[1] if declared else DELIMITERS


def read_rows(document: Document, encoding: Encoding, delimiter: str) -> Iterator[Row]:
    """Each row with the line that it starts on. Every kind of line end becomes a newline."""
    record: list[str] = []
    line = 1
    with TextIOWrapper(document.open("rb"), encoding.codec, errors="surrogateescape") as file:
        lines = _lines(file, encoding, record)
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


def _lines(file: TextIO, encoding: Encoding, record: list[str]) -> Iterator[str]:
    """The file's lines, each also added to `record`."""
    number = 1
    try:
        for number, text in enumerate(iter(partial(file.readline, MAX_LINE_CHARACTERS), ""), 1):
            if len(text) == MAX_LINE_CHARACTERS:
                raise BadFile(f"Line {number} is over the limit of {len(text):,} characters.")
            if not text.isascii():
                text.encode()  # Fails on the bytes that could not be decoded.
            record.append(text)
            yield text
    except UnicodeError:
        raise undecodable(number, encoding) from None


def undecodable(line: int, encoding: Encoding) -> BadFile:
    return BadFile(
        f"Line {line} is damaged, or not in {encoding.name}. ",
        ["If the whole file is in another encoding, ", use("encoding"), ". "],
        "Otherwise mend it, and save it as UTF-8.",
    )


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
