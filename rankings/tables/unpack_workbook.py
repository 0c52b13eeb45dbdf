"""The child process of `workbooks`: writes each sheet as JSON lines of numbered rows of text."""

import json
import sys
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum

MAX_MEMORY_BYTES = 1000 * 10**6


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, float):
        # Past 15 digits a spreadsheet has lost the number's end, and the exponent shows that.
        return f"{value:.15G}"
    if isinstance(value, date):
        return value.isoformat()
    return value.value if isinstance(value, CellError) else str(value)


def unpack(path: Path, folder: Path, rows_per_line: int) -> list[str]:
    with path.open("rb") as file:
        workbook = CalamineWorkbook.from_filelike(file)
    names = [s.name for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    for number, name in enumerate(names):
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        values: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        rows = ((line, list(map(cell_text, row))) for line, row in enumerate(values, 1))
        with (folder / str(number)).open("w") as output:
            while batch := list(islice(rows, rows_per_line)):
                output.write(json.dumps(batch) + "\n")
    return names


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        json.dump(
            {"sheets": unpack(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))}, sys.stdout
        )
    except CalamineError as error:
        json.dump({"error": str(error)}, sys.stdout)
