"""Reads a file of facts into compact arrays: one for its rows, and one for each fact."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from rankings.models.fact import UNDATED
from rankings.scoring.stars import Floats
from rankings.services.file_fields import FACT_FIELDS
from rankings.services.imports.facts.columns import FactColumn, row_limit
from rankings.services.imports.known_entities import KnownEntities
from rankings.services.imports.run import BadRows, Batch, ImportRun
from rankings.tables.cells import (
    REMEMBERED_CELLS,
    as_read,
    cell_by_cell,
    means_no_value,
    name_key,
    other_spelling,
)
from rankings.tables.columns import header_key
from rankings.tables.delimited import Row
from rankings.tables.errors import BadFile, BadValue, quoted
from rankings.tables.years import parse_year
from reviewsite.hints import option, use

_TOTALS = frozenset({"total", "totals", "grandtotal", "subtotal", "sum", "average"})

ROW = np.dtype(
    [
        ("line", "i4"),
        ("entity", "i4"),  # Its number in `KnownEntities`.
        ("year", "u2"),
        ("alias", "i4"),  # 0 for the entity's own id or name; another for each merged duplicate's.
    ]
)


@dataclass
class FactRows:
    rows: NDArray[np.void]
    values: list[Floats]  # For each column, a number for each row. NaN is no value.


def read_rows(run: ImportRun, entities: KnownEntities, columns: list[FactColumn]) -> FactRows:
    """All the good rows that have a value."""
    parsers = {name: field.parse for name, field in FACT_FIELDS.items()}
    parsers |= {"year": cell_by_cell(_year_parser(run))} | {c.fact.key: c.parse for c in columns}
    packed, values = bytearray(), [array("d") for _ in columns]
    keys, alias_of = [column.fact.key for column in columns], _alias_finder(entities)
    keep = partial(_with_values, run, columns)
    for batch in run.batches(parsers, limit=row_limit(len(columns)), keep=keep):
        batch = _without_totals(run, entities, entities.find_all(batch))
        rows = np.zeros(len(batch["line"]), dtype=ROW)
        rows["line"], rows["entity"] = batch["line"], batch["entity_number"]
        rows["year"] = batch["year"]
        if entities.has_merged:
            named = batch["entity_number"], batch["entity_id"], batch["entity"]
            rows["alias"] = list(map(alias_of, *named))
        packed += rows.data
        for numbers, key in zip(values, keys, strict=True):
            numbers.extend(batch[key])
    run.report.note(run.report.unrated, "Skipped, because there is no value")
    return FactRows(np.frombuffer(packed, dtype=ROW), [np.frombuffer(v) for v in values])


def _with_values(run: ImportRun, columns: list[FactColumn], rows: list[Row]) -> list[Row]:
    """A row without a value says nothing, so its other cells do not matter."""
    empty = rows
    for column in columns:
        position = run.table.match.positions[column.fact.key]
        empty = [row for row in empty if column.lacks_value(row[1][position])]
    # In a misshapen row the values may only have slipped into other columns.
    lines = {line for line, _ in empty}.difference(dict(run.table.misshapen(empty)))
    run.report.unrated += len(lines)
    return [row for row in rows if row[0] not in lines]


def _without_totals(run: ImportRun, entities: KnownEntities, batch: Batch) -> Batch:
    """Made an entity, a spreadsheet's row of totals would lead every list."""
    if not run.options.create_entities:
        return batch
    bad: BadRows = {}
    for line, number in zip(batch["line"], batch["entity_number"], strict=True):
        entity = entities.all[number]
        if entity.is_new and header_key(entity.name) in _TOTALS:
            cause = f"{quoted(entity.name)} looks like a summary of other rows."
            bad[line] = None, f"{cause} If it is an entity, add that first."
    return run.without(batch, bad)


def _alias_finder(entities: KnownEntities) -> Callable[[int, str, str], int]:
    aliases: dict[str, int] = {}

    @lru_cache(REMEMBERED_CELLS)
    def alias_of(number: int, external_id: str, name: str) -> int:
        entity = entities.all[number]
        if external_id:
            is_own = as_read(entity.external_id) in (external_id, other_spelling(external_id))
        else:
            is_own = name_key(name) == name_key(entity.name)
        return 0 if is_own else aliases.setdefault(external_id or name_key(name), len(aliases) + 1)

    return alias_of


def _year_parser(run: ImportRun) -> Callable[[str], int]:
    lacks_year = means_no_value(run.options.missing)
    try:
        default = parse_year(run.options.year) if run.options.year else UNDATED
    except BadValue as error:
        raise BadFile("Cannot use ", option("year"), ": ", error.message) from None
    if default and run.has("year"):
        notice = f"Years are from column {quoted(run.report.columns['year'])}."
        run.report.notices.append(f"{notice} Only a row without one is of {default}.")
    elif not (default or run.has("year")):
        run.report.notices.append(
            [
                ["The values are undated. If they are of one year, ", use("year"), ". "],
                ["To take years from a column, ", use("mapping", field="year"), "."],
            ]
        )
    return lambda cell: default if lacks_year(cell) else parse_year(cell)
