"""What the mapping page shows of a file: how it is read, and its columns with a few values."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from rankings.models import Import
from rankings.services.imports.offers import SampledColumn, likelier_kind
from rankings.services.imports.opening import open_file
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.remembering import recall
from rankings.services.imports.spreads import ENTITY, OF_THE_WHOLE_ROW
from rankings.tables.archives import WhichFile
from rankings.tables.errors import BadFile, quoted
from rankings.tables.grids import find_grid, likely_grids
from rankings.tables.scratch import Document
from rankings.tables.table import Table

MAX_COLUMNS = 500
_SAMPLES = 3
_WHOSE = {"id": "entity_id", "name": "entity", "city": "city", "region": "region"}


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
        # A file that was loaded before is read as it was then, whatever came after it.
        proposal = _proposal(table, record, was_loaded=bool(file.history))
        columns = proposal["columns"]
    if len(columns) > MAX_COLUMNS:
        raise BadFile(f"The file has {len(columns):,} columns. The limit here is {MAX_COLUMNS}.")
    return proposal | {
        "sheets": [*inner.names, *map(inner.name_of, table.sheets)],
        "sheet": inner.name_of(table.sheet),
        "encoding": table.encoding.name if table.encoding else "",
        "question": table.encoding.question if table.encoding else "",
        "header_line": table.header_line,
        "lines": table.about_lines,
    }


def _proposal(table: Table, record: Import, *, was_loaded: bool) -> dict[str, Any]:
    sampled = SampledColumn.all_of(table)
    fields = {position: field for field, position in table.match.positions.items()}
    settings: dict[str, Any] = {}
    if earlier := recall(table, record.category, record.kind):
        if not was_loaded:
            fields = {i: earlier.fields.get(each.label, "") for i, each in enumerate(sampled)}
        ratings = [sampled[i] for i, field in fields.items() if field == "rating"]
        if grid := earlier.options.grid:
            ratings = [sampled[i] for i in find_grid(table.head, grid, table.sample).entities]
        has_stars = all(each.has_only_stars(earlier.options.missing) for each in ratings)
        settings = earlier.settings(is_five_stars=has_stars and not was_loaded)
    elif record.kind == Import.Kind.REVIEWS and (grid := _only_grid(table)):
        settings = {"grid": grid}
        fields = {i: f for i, f in fields.items() if f not in OF_THE_WHOLE_ROW and ":" not in f}
    grid = settings.get("grid", "")
    in_grid = find_grid(table.head, grid, table.sample).entities if grid else {}
    return {
        "settings": settings,
        "remembered_from": earlier.file_name if earlier else "",
        "looks_like": "" if earlier else likelier_kind(table, record.category, record.kind),
        "columns": [
            {
                "label": each.label,
                "samples": [quoted(cell)[1:-1] for cell in dict.fromkeys(each.cells)][:_SAMPLES],
                "field": fields.get(position, ""),
                "in_grid": position in in_grid,
                "is_personal": each.is_personal,
                "is_offered": not grid and each.fits(record.kind),
            }
            for position, each in enumerate(sampled)
            if each.cells or table.header[position].strip()
        ],
    }


def layout_for_facts(record: Import, numbers: Collection[int]) -> dict[str, Any]:
    """That of a file of entities, as one of facts: these columns, and those that say whose."""
    fields = {record.options["mapping"].get(name): field for name, field in _WHOSE.items()}
    columns = [
        column | {"field": "fact:" if number in numbers else fields.get(column["label"], "")}
        for number, column in enumerate(record.layout["columns"])
    ]
    afresh = {"settings": {}, "remembered_from": "", "looks_like": ""}
    return {**record.layout, **afresh, "columns": columns}


def _only_grid(table: Table) -> str:
    """The question of a grid to propose, where the file has no other ratings or entities."""
    grids = likely_grids(table.head, table.sample)
    is_bare = table.match.positions.keys().isdisjoint([*ENTITY, "rating"])
    return grids[0].question if is_bare and len(grids) == 1 else ""
