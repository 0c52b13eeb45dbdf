"""What the mapping page shows of a file: how it is read, and its columns with a few values."""

from dataclasses import replace
from typing import Any

from rankings.models import Import
from rankings.services.imports.opening import open_file
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.spreads import ENTITY, OF_THE_WHOLE_ROW
from rankings.tables.archives import WhichFile
from rankings.tables.errors import BadFile, quoted
from rankings.tables.grids import likely_grids
from rankings.tables.scratch import Document
from rankings.tables.table import Table

MAX_COLUMNS = 500
_SAMPLES = 3


def read_layout(document: Document, record: Import, options: ImportOptions) -> dict[str, Any]:
    """Of an archive of several files it has only their names, until one is chosen."""
    try:
        return _read(document, record, replace(options, entity="", grid=""))
    except WhichFile as error:
        if options.sheet:
            raise
        unread: dict[str, Any] = {"sheet": "", "columns": [], "lines": 0}
        return unread | {"sheets": error.names, "question": error.message}


def _read(document: Document, record: Import, options: ImportOptions) -> dict[str, Any]:
    with open_file(
        document, kind=record.kind, category=record.category, options=options, suggesting=True
    ) as file:
        table, inner = file.table, file.unpacked
        grid = _only_grid(table) if record.kind == Import.Kind.REVIEWS else ""
        fields = {
            position: field
            for field, position in table.match.positions.items()
            if not (grid and (field in OF_THE_WHOLE_ROW or ":" in field))
        }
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
        "sheets": [*inner.names, *map(inner.name_of, table.sheets)],
        "sheet": inner.name_of(table.sheet),
        "grid": grid,
        "encoding": table.encoding.name if table.encoding else "",
        "question": table.encoding.question if table.encoding else "",
        "header_line": table.header_line,
        "columns": columns,
        "lines": table.about_lines,
    }


def _only_grid(table: Table) -> str:
    """The question of a grid to propose, where the file has no other ratings or entities."""
    grids = likely_grids(table.head, table.sample)
    is_bare = table.match.positions.keys().isdisjoint([*ENTITY, "rating"])
    return grids[0].question if is_bare and len(grids) == 1 else ""
