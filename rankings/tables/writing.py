"""Writes CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from rankings.tables.formulas import guard

CHUNK_CHARACTERS = 64 * 1024


@dataclass(frozen=True, slots=True)
class Numeral:
    """A number that is written out already. Unlike text, it may begin with a minus sign."""

    digits: str

    def __str__(self) -> str:
        return self.digits


def csv_chunks(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """The table as pieces of CSV text, to stream or to join.

    `None` is an empty cell. Pass a negative number as a number: as text it would be guarded.
    """
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for row in chain([header], rows):
        writer.writerow([guard(cell) if isinstance(cell, str) else cell for cell in row])
        if buffer.tell() >= CHUNK_CHARACTERS:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()
