"""Writes CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from rankings.tables.formulas import guard

CHUNK_CHARACTERS = 64 * 1024

_PLAIN = r'\w[^",\r\n]*+'
_is_plain = re.compile(_PLAIN).fullmatch
_are_both_plain = re.compile(f"{_PLAIN},{_PLAIN}").fullmatch
_needs_quotes = re.compile(r'[",\r\n]').search


def csv_chunks(header: Sequence[str], rows: Iterable[Sequence[object] | str]) -> Iterator[str]:
    """The table as pieces of CSV text, to stream or to join.

    `None` is an empty cell. Pass a negative number as a number: as text it would be guarded.
    A row that is one string is written already, with `csv_cell`, but for its line end.
    """
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for row in chain([header], rows):
        if isinstance(row, str):
            buffer.write(f"{row}\r\n")
        else:
            writer.writerow([guard(cell) if isinstance(cell, str) else cell for cell in row])
        if buffer.tell() >= CHUNK_CHARACTERS:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def csv_cell(cell: object) -> str:
    """As `csv_chunks` writes it. For long tables in which most cells repeat or need no check."""
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    if not cell or _is_plain(cell):
        return cell
    text = guard(cell)
    return '"{}"'.format(text.replace('"', '""')) if _needs_quotes(text) else text


def csv_cells(cells: Iterable[object]) -> str:
    return ",".join(map(csv_cell, cells))


def csv_pair(first: str, second: str) -> str:
    """`csv_cells` for two texts, in half the time."""
    both = f"{first},{second}"
    return both if _are_both_plain(both) else csv_cells((first, second))
