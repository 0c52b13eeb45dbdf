"""The child process of `workbooks`: writes each sheet as JSON lines of numbered rows of text.

The workbook is its standard input. Its arguments are the output's descriptor and the rows per line.
"""

import json
import os
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from itertools import islice, starmap
from typing import IO, Any
from xml.parsers import expat

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MAX_MEMORY_BYTES = 1000 * 10**6

Range = tuple[tuple[int, int], tuple[int, int]]  # Two corners, as row and column from 0.


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, float):
        # Past 15 digits a spreadsheet has lost the number's end, and the exponent shows that.
        return f"{value:.15G}"
    if isinstance(value, date):
        return value.isoformat()
    return value.value if isinstance(value, CellError) else str(value)


def written_row(line: int, values: Sequence[object]) -> tuple[int, list[str], list[int]]:
    """Its line, its cells, and the positions of those that are numbers with decimals."""
    fractions = [i for i, value in enumerate(values) if isinstance(value, float) and value % 1]
    return line, list(map(cell_text, values)), fractions


def unpack(file: IO[bytes], output: IO[bytes], rows_per_line: int) -> list[dict[str, Any]]:
    """Returns where each sheet is in the output, and what else `sheets.Sheet` holds of it."""
    file.seek(0)
    workbook = CalamineWorkbook.from_filelike(file)
    sheets: list[dict[str, Any]] = []
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        try:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
            merged = sheet.merged_cell_ranges
        except MergedCellsNotSupported:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            merged = merged_in_ods(file)[about.name]
        values: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        rows = starmap(written_row, enumerate(values, 1))
        start = output.tell()
        while batch := list(islice(rows, rows_per_line)):
            output.write(json.dumps(batch).encode() + b"\n")
        stretch = start, output.tell()
        margin = sheet.start[1] if sheet.start else 0  # Rows start at the first column in use.
        merges = [
            (top + 1, bottom + 1, left - margin)
            for (top, left), (bottom, _) in merged
            if bottom > top and 0 <= left - margin < sheet.width
        ]
        hidden = about.visible != SheetVisibleEnum.Visible
        sheets.append({"stretch": stretch, "name": about.name, "hidden": hidden, "merges": merges})
    return sheets


@cache
def merged_in_ods(file: IO[bytes]) -> dict[str, list[Range]]:
    """The first column of each merged range, by sheet. Calamine does not read these from ods."""
    merged: dict[str, list[Range]] = defaultdict(list)
    sheet, row, next_row, column = "", 0, 0, 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal sheet, row, next_row, column
        if tag == "table:table":
            sheet, next_row = attributes.get("table:name", ""), 0
        elif tag == "table:table-row":
            row, column = next_row, 0
            next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            if height := attributes.get("table:number-rows-spanned"):
                merged[sheet].append(((row, column), (row + int(height) - 1, column)))
            column += int(attributes.get("table:number-columns-repeated", 1))

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    with zipfile.ZipFile(file) as archive, archive.open("content.xml") as content:
        parser.ParseFile(content)
    return merged


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        with os.fdopen(int(sys.argv[1]), "wb") as unpacked:
            json.dump({"sheets": unpack(sys.stdin.buffer, unpacked, int(sys.argv[2]))}, sys.stdout)
    except CalamineError as error:
        json.dump({"error": str(error)}, sys.stdout)
