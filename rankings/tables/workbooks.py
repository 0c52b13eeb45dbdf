"""Reads xlsx, xls and ods workbooks.

A sheet is held whole in memory, and a tiny file can describe billions of cells. So a child process
with limited memory and time unpacks each sheet to a file, which is then read as a stream.
"""

import json
import subprocess
import sys
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from rankings.tables.delimited import Row
from rankings.tables.errors import BadFile
from rankings.tables.numbers import NumberCell
from rankings.tables.scratch import Document, Scratch, count_lines
from rankings.tables.sheets import Merge, Sheet

MAX_UNPACKED_BYTES = 300 * 10**6
MAX_SECONDS = 300
ROWS_PER_LINE = 200

_ZIP, _LEGACY_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAVE_AS_CSV = "Save the sheet as CSV, and import that."


def is_workbook(document: Document) -> bool:
    """Judged by content, since workbooks are often misnamed."""
    with document.open("rb") as file:
        return file.read(4) in (_ZIP, _LEGACY_OFFICE)


@contextmanager
def unpack_sheets(document: Document) -> Iterator[list[Sheet]]:
    """Each sheet is a stretch of one temporary file."""
    with document.open("rb") as workbook, tempfile.TemporaryFile() as output:
        _check_unpacked_size(workbook)
        sheets = []
        for about in _unpack(workbook, output.fileno()):
            file = Scratch(output.fileno(), *about.pop("stretch"))
            lines = count_lines(file) * ROWS_PER_LINE
            sheets.append(Sheet(source=partial(_read_rows, file), about_lines=lines, **about))
        yield sheets


def _unpack(workbook: IO[bytes], output: int) -> list[dict[str, Any]]:
    script = Path(__file__).with_name("unpack_workbook.py")
    try:
        child = subprocess.run(
            [sys.executable, "-P", script, str(output), str(ROWS_PER_LINE)],
            stdin=workbook,
            pass_fds=[output],
            capture_output=True,
            timeout=MAX_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise BadFile(f"The workbook takes too long to open. {_SAVE_AS_CSV}") from None
    result = {} if child.returncode else json.loads(child.stdout)
    if not result or "limit" in result.get("error", ""):
        raise BadFile(
            "The workbook is damaged, or too large to open, perhaps because of a stray cell far "
            f"from the table. {_SAVE_AS_CSV}"
        )
    if "error" in result:
        raise _unreadable(result["error"])
    return list(result["sheets"])


def _read_rows(sheet: Scratch) -> Iterator[Row]:
    with sheet.open("rb") as file:
        for batch in file:
            for line, cells, fractions in json.loads(batch):
                for position in fractions:
                    cells[position] = NumberCell(cells[position])
                yield line, cells


def fill_merged(rows: Iterable[Row], merges: list[Merge]) -> Iterator[Row]:
    """Give each row of a merged cell its value, which a workbook keeps only in the first."""
    starting = defaultdict(list)
    for first, last, column in merges:
        starting[first].append((column, last))
    held: dict[int, tuple[int, str]] = {}  # By column: the last line, and the value.
    for line, cells in rows:
        for column, (last, value) in held.items():
            if line <= last:
                cells[column] = value
        for column, last in starting.get(line, ()):
            held[column] = last, cells[column]
        yield line, cells


def _check_unpacked_size(workbook: IO[bytes]) -> None:
    if not zipfile.is_zipfile(workbook):
        return
    try:
        with zipfile.ZipFile(workbook) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except zipfile.BadZipFile as error:
        raise _unreadable(str(error)) from None
    if size > MAX_UNPACKED_BYTES:
        raise BadFile(
            f"The workbook unpacks to {size // 10**6:,} MB. The limit is "
            f"{MAX_UNPACKED_BYTES // 10**6:,} MB. {_SAVE_AS_CSV}"
        )


def _unreadable(cause: str) -> BadFile:
    return BadFile(
        f"The file cannot be opened as an xlsx, xls or ods workbook ({cause}). It may be damaged, "
        f"protected by a password, or another kind of file. {_SAVE_AS_CSV}"
    )
