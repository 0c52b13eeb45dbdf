"""The table that was found in a file: its header, and its rows as a stream."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rankings.tables.columns import Match, label_columns, list_columns
from rankings.tables.delimited import Misquoted, Row
from rankings.tables.encodings import Encoding
from rankings.tables.errors import BadFile, quoted
from rankings.tables.expanded import Expansion
from rankings.tables.grids import Grid
from rankings.tables.headers import Header
from rankings.tables.sheets import Merge, Source
from rankings.tables.workbooks import fill_merged
from reviewsite.hints import Message, use

_MISQUOTED = 'A quotation mark is out of place. Quote the whole cell, and write "" inside it.'
_TOO_WIDE = (
    "The row has more cells than the header's {}, ending in {}. "
    "Put quotation marks around text that holds the separator."
)


@dataclass
class Table:
    source: Source
    header_line: int  # 0 in JSON, which has none.
    last_header_line: int
    head: Header
    match: Match
    sample: list[list[str]]
    lines_above: int = 0
    below_wide_row: bool = False  # A row above it is at least as wide, as the true header would be.
    grid: Grid | None = None  # If one was asked for.
    expansion: Expansion | None = None  # Then `head` and the rows are condensed.
    unit: str = "line"  # What the numbers of its rows count.
    about_lines: int = 0  # Good enough for a progress bar.
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    encoding: Encoding | None = None  # A workbook has none.

    @property
    def header(self) -> list[str]:
        return self.head.titles

    @property
    def used(self) -> set[int]:
        return set(self.match.positions.values())

    @property
    def columns(self) -> list[str]:
        return label_columns(self.header)

    @property
    def feeds(self) -> dict[str, str]:
        """The column of each field that has one, from left to right."""
        labels, positions = self.columns, self.match.positions
        return {
            name: labels[positions[name]] for name in sorted(positions, key=positions.__getitem__)
        }

    def rows(self) -> Iterator[Row]:
        """The rows below the header that are not empty, each at least as wide as the header."""
        expansion = self.expansion
        rows = self._written_rows(expansion.written if expansion else self.head)
        rows = fill_merged(rows, self.merges) if self.merges else rows
        return ((line, expansion.fold(cells)) for line, cells in rows) if expansion else rows

    def _written_rows(self, head: Header) -> Iterator[Row]:
        width, last, headers = len(head.titles), self.last_header_line, head.rows
        for line, cells in self.source():
            # The header comes again where files were joined end to end.
            if line > last and "".join(cells).strip() and cells not in headers:
                if len(cells) < width:
                    cells += [""] * (width - len(cells))
                yield line, cells

    def cells(self, name: str) -> Iterator[tuple[int, str]]:
        """The line and cell of each row, in the column of this field."""
        position = self.match.positions[name]
        return ((self.line_of(number), cells[position]) for number, cells in self.rows())

    def line_of(self, number: int) -> int:
        """Where in the file the row of this number is."""
        return number

    def place(self, number: int) -> str:
        """The same in words."""
        return f"{self.unit} {self.line_of(number)}"

    def as_written(self, number: int, cells: list[str]) -> list[str]:
        """A row as it would stand in a file of its own, below the header."""
        return cells

    def misshapen(self, rows: list[Row]) -> Iterator[tuple[int, str]]:
        """The line and fault of each row whose cells may have slipped into the wrong columns."""
        return self._misshapen(rows, len(self.header))

    def _misshapen(self, rows: list[Row], width: int) -> Iterator[tuple[int, str]]:
        for line, cells in rows:
            if isinstance(cells, Misquoted):
                yield line, _MISQUOTED
            elif len(cells) > width and (extra := " ".join(cells[width:]).strip()):
                yield line, _TOO_WIDE.format(len(self.header), quoted(extra))

    def check(self) -> None:
        """Refuse a table whose encoding or columns are in doubt."""
        if self.encoding and self.encoding.question:
            raise BadFile(self.encoding.question)
        if self.match.problems:
            message: list[Message] = [[problem, " "] for problem in self.match.problems]
            message.append(list_columns(self.header))
            if self.header_line and not self.match.complete:
                line = self.header_line
                message += [f" They are from line {line}. For another, ", use("header_row"), "."]
            raise BadFile(message)

    def refusal(self, *cause: Message) -> BadFile:
        return BadFile(cause, f" {list_columns(self.header)}")
