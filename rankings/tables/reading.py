"""Opens a CSV file or a workbook, and finds the table in it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import dropwhile, islice

from rankings.tables import delimited, workbooks
from rankings.tables.columns import Match, Schema, label_columns, list_columns, match_columns
from rankings.tables.delimited import Misquoted, Row
from rankings.tables.encodings import Encoding, find_encoding
from rankings.tables.errors import BadFile, quoted
from rankings.tables.scratch import Document, size_of
from rankings.tables.workbooks import Merge, Sheet
from reviewsite.hints import Message, option, use

MAX_FILE_BYTES = 1000 * 10**6
HEADER_SEARCH_ROWS = 30

_MISQUOTED = 'A quotation mark is out of place. Quote the whole cell, and write "" inside it.'
_TOO_WIDE = (
    "The row has more cells than the header's {}, ending in {}. "
    "Put quotation marks around text that holds the separator."
)


@dataclass
class Table:
    source: Callable[[], Iterator[Row]]
    header_line: int
    header: list[str]
    match: Match
    sample: list[list[str]]
    lines_above: int
    below_wide_row: bool  # A row above it is at least as wide, as the true header would be.
    about_lines: int = 0  # Good enough for a progress bar.
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    encoding: Encoding | None = None  # A workbook has none.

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
        rows = self._written_rows()
        return workbooks.fill_merged(rows, self.merges) if self.merges else rows

    def _written_rows(self) -> Iterator[Row]:
        width = len(self.header)
        for line, cells in self.source():
            # The header comes again where files were joined end to end.
            if line > self.header_line and "".join(cells).strip() and cells != self.header:
                if len(cells) < width:
                    cells += [""] * (width - len(cells))
                yield line, cells

    def cells(self, name: str) -> Iterator[tuple[int, str]]:
        """The line and cell of each row, in the column of this field."""
        position = self.match.positions[name]
        return ((line, cells[position]) for line, cells in self.rows())

    def misshapen(self, rows: list[Row]) -> Iterator[tuple[int, str]]:
        """The line and fault of each row whose cells may have slipped into the wrong columns."""
        width = len(self.header)
        for line, cells in rows:
            if isinstance(cells, Misquoted):
                yield line, _MISQUOTED
            elif len(cells) > width and (extra := " ".join(cells[width:]).strip()):
                yield line, _TOO_WIDE.format(width, quoted(extra))

    def check(self) -> None:
        """Refuse a table whose encoding or columns are in doubt."""
        if self.encoding and self.encoding.question:
            raise BadFile(self.encoding.question)
        if self.match.problems:
            message: list[Message] = [[problem, " "] for problem in self.match.problems]
            message.append(list_columns(self.header))
            if not self.match.complete:
                line = self.header_line
                message += [f" They are from line {line}. For another, ", use("header_row"), "."]
            raise BadFile(message)

    def refusal(self, *cause: Message) -> BadFile:
        return BadFile(cause, f" {list_columns(self.header)}")


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise BadFile(
            f"The file has {size // 10**6:,} MB. The limit is {MAX_FILE_BYTES // 10**6:,} MB. "
            "Split it, and import each part."
        )


@contextmanager
def open_table(
    document: Document,
    schema: Schema,
    *,
    chosen: Mapping[str, str],
    sheet: str = "",
    encoding: str = "",
    header_row: int = 0,
) -> Iterator[Table]:
    """The table in a file, as well as it can be guessed. `Table.check` refuses a doubtful one."""
    check_file_size(size_of(document))
    find = partial(_find_table, schema=schema, chosen=chosen, header_row=header_row)
    empty = f"has no row on line {header_row}" if header_row else "is empty"
    if workbooks.is_workbook(document):
        with workbooks.unpack_sheets(document) as sheets:
            yield _choose_sheet(sheets, sheet, find, empty)
    else:
        yield _choose_delimiter(document, find_encoding(document, encoding), find, empty)


_Finder = Callable[[Callable[[], Iterator[Row]]], Table | None]


def _choose_delimiter(document: Document, encoding: Encoding, find: _Finder, empty: str) -> Table:
    tables, errors = [], []
    for delimiter in delimited.possible_delimiters(document, encoding):
        try:
            tables.append(find(partial(delimited.read_rows, document, encoding, delimiter)))
        except BadFile as error:
            errors.append(error)
    if not any(tables):
        raise errors[0] if errors else BadFile(f"The file {empty}.")
    table = max(filter(None, tables), key=_merit)
    table.encoding, table.about_lines = encoding, _count_lines(document)
    return table


def _choose_sheet(sheets: list[Sheet], wanted: str, find: _Finder, empty: str) -> Table:
    """A hidden sheet is read only if it is asked for by name."""
    names = [sheet.name for sheet in sheets]
    if wanted:
        candidates = [sheet for sheet in sheets if sheet.name.casefold() == wanted.casefold()]
        if not candidates:
            listed = ", ".join(map(quoted, names))
            raise BadFile(f"There is no sheet {quoted(wanted)}. The sheets are {listed}.")
    else:
        candidates = [sheet for sheet in sheets if not sheet.hidden]
    tables = []
    for sheet in candidates:
        if table := find(partial(workbooks.read_rows, sheet.file)):
            table.sheet, table.sheets, table.merges = sheet.name, names, sheet.merges
            table.about_lines = _count_lines(sheet.file) * workbooks.ROWS_PER_LINE
            tables.append(table)
    if not tables:
        what = f"The sheet {quoted(wanted)}" if wanted else "Each visible sheet"
        raise BadFile(f"{what} {empty}.")
    best = max(tables, key=_merit)
    fitting = [quoted(table.sheet) for table in tables if table.match.complete]
    if len(fitting) > 1:
        doubt = f"The sheets {' and '.join(fitting)} could each be meant. "
        best.match.problems.insert(0, [doubt, "Choose one with ", option("sheet"), "."])
    return best


def _find_table(
    source: Callable[[], Iterator[Row]],
    *,
    schema: Schema,
    chosen: Mapping[str, str],
    header_row: int,
) -> Table | None:
    """Try each of the first rows as the header, since a title or notes may come before it."""
    head = _first_rows(source(), from_line=header_row)
    widths = [_width(cells) for _, cells in head]
    tables = []
    for index, (line, cells) in enumerate(head):
        if header_row in (0, line):
            sample = [cells for _, cells in head[index + 1 :]]
            match = match_columns(cells, schema, chosen, *sample[:1])
            below_wide_row = max(widths[:index], default=0) >= widths[index]
            tables.append(Table(source, line, cells, match, sample, index, below_wide_row))
    return max(tables, key=_merit, default=None)


def _first_rows(rows: Iterator[Row], *, from_line: int) -> list[Row]:
    filled = (row for row in dropwhile(lambda row: row[0] < from_line, rows) if _width(row[1]))
    head: list[Row] = []
    try:
        for row in islice(filled, HEADER_SEARCH_ROWS):
            head.append(row)
    except BadFile:
        if not head:  # Otherwise it is reported when the rows are read.
            raise
    return head


def _width(cells: list[str]) -> int:
    """How many cells there are up to the last that is not empty."""
    return max((number for number, cell in enumerate(cells, 1) if cell.strip()), default=0)


def _merit(table: Table) -> tuple[int, ...]:
    """How much a row looks like the header. Of equals, the first is taken."""
    match, filled = table.match, sum(bool(cell.strip()) for cell in table.header)
    if table.below_wide_row and match.by_chance:
        return (-1,)  # It is a row of the table, whatever words it holds.
    if match.complete:
        overflowing = sum(len(cells) > len(table.header) for cells in table.sample)
        return 1, match.recognised, filled, -table.lines_above, -overflowing
    # Nothing is certain here, so prefer a row of words that is as wide as the rows below it.
    words = sum(any(map(str.isalpha, cell)) for cell in table.header)
    fitting = sum(len(cells) == len(table.header) for cells in table.sample)
    return 0, min(filled, 2), match.recognised > 1, fitting > 0, words


def _count_lines(document: Document) -> int:
    with document.open("rb") as file:
        return sum(block.count(b"\n") for block in iter(partial(file.read, 2**20), b""))
