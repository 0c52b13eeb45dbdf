"""One run through a file: what the planning of every kind of file shares."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import compress, islice
from typing import Any

from rankings.services.imports.options import ImportOptions
from rankings.services.imports.report import ImportReport, Problems
from rankings.tables.cells import Parser, are_whole_numbers
from rankings.tables.delimited import Row
from rankings.tables.errors import BadFile, BadValue
from rankings.tables.table import Table
from rankings.years import Calendar
from reviewsite.hints import Message

# Called with the stage, and how much of it is done where that is known.
Progress = Callable[[str, float | None], None]
Batch = dict[str, list[Any]]
BadRows = dict[int, tuple[str | None, Message]]  # By line: the field, and the cause.

# Few enough to stay in the processor's cache, and to be freed before the garbage collector looks.
BATCH_ROWS = 250


@dataclass
class ImportRun:
    """A file that is being planned: its table and options, and the report that is filled in."""

    table: Table
    category_id: int  # 0 for a category that does not exist yet.
    calendar: Calendar
    options: ImportOptions
    digest: str
    is_known_file: bool  # The same file was loaded before, perhaps read in another way.
    loaded_before: bool  # The same file, read in the same way but for its named columns.
    fields_loaded_before: set[str]  # Those that such an import took from the same column.
    report: ImportReport
    problems: Problems
    progress: Progress

    def has(self, field: str) -> bool:
        return field in self.report.columns

    @cached_property
    def has_whole_numbers(self) -> Callable[[str], bool]:
        """Whether a field's column holds nothing else. It is read when first asked about."""
        return cache(lambda field: are_whole_numbers(cell for _, cell in self.table.cells(field)))

    def refuse_row(self, line: int, field: str | None, *cause: Message) -> None:
        self.problems.add(line, self.table.place(line), self.report.columns.get(field or ""), cause)

    def raw_batches(self, stage: str, *, limit: int) -> Iterator[list[Row]]:
        rows, count = self.table.rows(), 0
        while batch := list(islice(rows, BATCH_ROWS)):
            line = self.table.line_of(batch[0][0])
            self.progress(stage, min(line / (self.table.about_lines + 1), 1))
            count += len(batch)
            if count > limit:
                raise BadFile(f"The file has over {limit:,} rows. Split it, and import each part.")
            yield batch

    def batches(
        self,
        parsers: dict[str, Parser],
        *,
        limit: int,
        keep: Callable[[list[Row]], list[Row]] = list,
    ) -> Iterator[Batch]:
        """The good rows, as a column for each parser and one for "line". Bad rows are noted.

        `keep` picks the rows that are worth parsing.
        """
        for batch in self.raw_batches("Reading", limit=limit):
            batch = keep(batch)
            bad: BadRows = {line: (None, cause) for line, cause in self.table.misshapen(batch)}
            columns: Batch = {"line": [line for line, _ in batch]}
            for field, parse in parsers.items():
                columns[field] = self._parse(batch, field, parse, bad)
            yield self.without(columns, bad)

    def without(self, columns: Batch, bad: BadRows) -> Batch:
        for line, (field, cause) in bad.items():
            self.refuse_row(line, field, cause)
        if not bad:
            return columns
        good = [line not in bad for line in columns["line"]]
        return {name: list(compress(column, good)) for name, column in columns.items()}

    def _parse(self, batch: list[Row], field: str, parse: Parser, bad: BadRows) -> list[Any]:
        position = self.table.match.positions.get(field)
        if position is None:
            return parse([""]) * len(batch)
        column = [cells[position] for _, cells in batch]
        with suppress(BadValue):
            return parse(column)
        values, causes = {}, {}
        for cell in set(column):  # Again one by one, to find every bad cell.
            try:
                values[cell] = parse([cell])[0]
            except BadValue as error:
                causes[cell] = error.message
        for line, cells in batch:
            if cells[position] in causes:
                bad.setdefault(line, (field, causes[cells[position]]))
        return list(map(values.get, column))
