"""What the mapping page shows of a file: how it is read, and its columns with a few values."""

from typing import Any

from rankings.models import Import
from rankings.services.imports.opening import open_file
from rankings.services.imports.options import ImportOptions
from rankings.tables.errors import BadFile, quoted
from rankings.tables.scratch import Document

MAX_COLUMNS = 500
_SAMPLES = 3


def read_layout(document: Document, record: Import, options: ImportOptions) -> dict[str, Any]:
    with open_file(
        document, kind=record.kind, category=record.category, options=options, suggesting=True
    ) as file:
        table = file.table
        fields = {position: field for field, position in table.match.positions.items()}
        columns = []
        for position, label in enumerate(table.columns):
            cells = (row[position].strip() for row in table.sample if position < len(row))
            samples = [quoted(cell)[1:-1] for cell in dict.fromkeys(cells) if cell][:_SAMPLES]
            if samples or table.header[position].strip():
                field = fields.get(position, "")
                columns.append({"label": label, "samples": samples, "field": field})
    if len(columns) > MAX_COLUMNS:
        raise BadFile(f"The file has {len(columns):,} columns. The limit here is {MAX_COLUMNS}.")
    return {
        "sheets": table.sheets,
        "sheet": table.sheet,
        "encoding": table.encoding.name if table.encoding else "",
        "question": table.encoding.question if table.encoding else "",
        "header_line": table.header_line,
        "columns": columns,
        "lines": table.about_lines,
    }
