"""Settles rows that are about the same entity and year.

They may fill each other's gaps or say the same. If they disagree nothing says which is right, so
all are bad rows. A merged duplicate's row is not held to that: it gives way, as its values did.
"""

from collections.abc import Iterator

import numpy as np

from rankings.scoring.stars import Floats, Ints, Mask
from rankings.services.imports.facts.columns import FactColumn
from rankings.services.imports.facts.rows import FactRows
from rankings.services.imports.known_entities import KnownEntities
from rankings.services.imports.run import ImportRun
from rankings.tables.errors import quoted
from reviewsite.hints import Message, use


def settle_repeats(
    run: ImportRun, file: FactRows, columns: list[FactColumn], entities: KnownEntities
) -> Mask:
    """Leave each fact one value for each entity and year. Returns which rows are bad."""
    rows, bad = file.rows, np.zeros(len(file.rows), dtype=bool)
    order = np.lexsort((rows["alias"], rows["year"], rows["entity"]))
    order = order[_is_repeated(file, order)]
    for column, values in zip(columns, file.values, strict=True):
        for row, other in _disagreeing(file, values, order):
            if not bad[row]:
                bad[row] = True
                name = entities.all[rows["entity"][row]].name
                cause = _cause(run, name, int(rows["year"][row]), int(rows["line"][other]))
                run.refuse_row(int(rows["line"][row]), column.fact.key, cause)
    order = order[~bad[order]]
    for values in file.values:
        values[bad] = np.nan
        given = order[~np.isnan(values[order])]
        values[given[~_starts(file, given, "entity", "year")]] = np.nan
    return bad


def _is_repeated(file: FactRows, order: Ints) -> Mask:
    starts = _starts(file, order, "entity", "year")
    return ~(starts & np.roll(starts, -1))


def _starts(file: FactRows, order: Ints, *fields: str) -> Mask:
    """Which of these rows differ from the one before in any of the fields."""
    starts: Mask = np.arange(len(order)) == 0
    for field in fields:
        starts[1:] |= np.diff(file.rows[field][order]) != 0
    return starts


def _disagreeing(file: FactRows, values: Floats, order: Ints) -> Iterator[tuple[int, int]]:
    """Each row that another contradicts, with such another."""
    given = order[~np.isnan(values[order])]
    starts = _starts(file, given, "entity", "year", "alias")
    group = np.cumsum(starts) - 1
    first = given[starts][group]
    differs = values[given] != values[first]
    dissenter = np.full(starts.sum(), -1)
    dissenter[group[differs]] = given[differs]
    other = np.where(differs, first, dissenter[group])
    return zip(given[other >= 0], other[other >= 0], strict=True)


def _cause(run: ImportRun, name: str, year: int, other_line: int) -> Message:
    when = f" in {run.calendar.label(year)}" if year else ""
    other = run.table.place(other_line).capitalize()
    cause = f"{other} gives {quoted(name)} another value{when}. Keep one of them."
    if run.has("year"):
        return cause
    return cause, " If they are of different years, ", use("mapping", field="year"), "."
