"""The parts of an analysis."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from math import isfinite
from typing import Any

from rankings.charts.chart import Chart
from rankings.queries.analysis.study import Named


@dataclass(frozen=True)
class Column:
    heading: str
    show: Callable[[Any], str] | None = None  # For numbers. Text is shown as it is.
    missing: str = "–"

    @property
    def is_numeric(self) -> bool:
        return self.show is not None


Columns = Mapping[Column, Sequence[Any]]  # Each with its values, from top to bottom.


@dataclass(frozen=True)
class Cell:
    text: str
    column: Column
    entity: Named | None
    is_missing: bool


@dataclass(frozen=True)
class Choice:
    mark: str = ""  # Such as "Current".
    preview: str = ""  # The query string that previews adopting it.


@dataclass(frozen=True)
class Table:
    """Its columns hold exact values: a page rounds them, and a download does not."""

    key: str
    title: str
    columns: Columns
    note: str = ""
    wide: bool = True
    folded: bool = False
    in_full: Callable[[], Columns] | None = None  # To download, where the page shows a selection.
    choices: Sequence[Choice] = ()  # One for each row, where each is a value that staff may adopt.
    settings: Mapping[str, Any] = field(default_factory=dict)  # A download's last columns.

    @property
    def rows(self) -> list[tuple[Any, ...]]:
        return list(zip(*self.columns.values(), strict=True))

    def lines(self) -> Iterator[tuple[list[Cell], Choice]]:
        for row, choice in zip_longest(self.rows, self.choices):
            cells = [_cell(value, column) for value, column in zip(row, self.columns, strict=True)]
            yield cells, choice or Choice()

    @property
    def names_its_rows(self) -> bool:
        return not next(iter(self.columns)).is_numeric

    def as_csv(self) -> tuple[list[str], Iterator[list[Any]]]:
        """The header and rows. A table that starts with entities gets their ids as well."""
        has_ids = bool(self.rows) and isinstance(self.rows[0][0], Named)
        header = ["Id"] * has_ids + [column.heading for column in self.columns]
        # A setting is left out if the table has a column of that name, such as Year.
        settings = {name: value for name, value in self.settings.items() if name not in header}
        columns = self.in_full() if self.in_full else self.columns
        rows = ([*row, *settings.values()] for row in zip(*columns.values(), strict=True))
        return [*header, *settings], (
            [c for value in row for c in _exported(value)] for row in rows
        )


@dataclass(frozen=True)
class Figure:
    title: str  # States the finding.
    chart: Chart
    note: str = ""  # Says how to read it.


@dataclass(frozen=True)
class Section:
    title: str = ""
    sentences: Sequence[str] = ()
    figures: Sequence[Figure] = ()
    tables: Sequence[Table] = ()


@dataclass(frozen=True)
class Analysis:
    finding: str
    details: Sequence[str] = ()
    sections: Sequence[Section] = ()
    data: dict[str, Any] = field(default_factory=dict)  # For programs, as JSON.
    example: Named | None = None  # The entity that shows the finding best.
    settings: Mapping[str, Any] = field(default_factory=dict)  # For tables without their own.

    @property
    def tables(self) -> dict[str, Table]:
        return {
            table.key: replace(table, settings=table.settings or self.settings)
            for section in self.sections
            for table in section.tables
        }


def _is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and not isfinite(value))


def _cell(value: Any, column: Column) -> Cell:
    if _is_missing(value):
        return Cell(column.missing, column, None, is_missing=True)
    entity = value if isinstance(value, Named) else None
    text = column.show(value) if column.show and not isinstance(value, str) else str(value)
    return Cell(text, column, entity, is_missing=False)


def _exported(value: Any) -> list[Any]:
    if isinstance(value, Named):
        return [value.external_id, value.name]
    return [None if _is_missing(value) else value]
