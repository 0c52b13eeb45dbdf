"""Opens a CSV file, JSON or a workbook, and finds the table in it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import dropwhile, islice

from rankings.tables import delimited, json_records, workbooks
from rankings.tables.columns import OUTER, Schema, match_columns
from rankings.tables.delimited import Row
from rankings.tables.encodings import Encoding, find_encoding
from rankings.tables.errors import BadFile, quoted
from rankings.tables.expanded import find_expansion
from rankings.tables.grids import find_grid
from rankings.tables.headers import Header, read_header
from rankings.tables.scratch import Document, count_lines, size_of
from rankings.tables.sheets import Sheet, Source
from rankings.tables.table import Table
from reviewsite.hints import option, use

MAX_FILE_BYTES = 1000 * 10**6
HEADER_SEARCH_ROWS = 30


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
    grid: str = "",
    one_header_row: bool = False,
) -> Iterator[Table]:
    """The table in a file, as well as it can be guessed. `Table.check` refuses a doubtful one."""
    check_file_size(size_of(document))
    search = _Search(schema, chosen, header_row, grid, one_header_row)
    if workbooks.is_workbook(document):
        with workbooks.unpack_sheets(document) as sheets:
            yield _choose_sheet(sheets, sheet, search)
        return
    found = find_encoding(document, encoding)
    opening = found.opening(document)
    if json_records.is_json(opening):
        with json_records.unpack_lists(document, found) as sheets:
            table = _choose_sheet(sheets, sheet, search)
            table.encoding = found
            yield table
    else:
        json_records.check_no_late_start(opening)
        yield _choose_delimiter(document, found, search)


@dataclass
class _Search:
    """What is known of the header that is looked for."""

    schema: Schema
    chosen: Mapping[str, str]
    header_row: int
    grid: str
    one_header_row: bool

    @property
    def failure(self) -> str:
        return f"has no row on line {self.header_row}" if self.header_row else "is empty"

    def find(self, source: Source, keys: list[str] | None = None) -> Table | None:
        """Try each of the first rows as the header, since a title or notes may come before it."""
        if keys is not None:
            rows = [(0, keys), *_first_rows(source(), from_line=0)]
            return self._table(source, Header.plain(keys), rows) if keys else None
        rows = _first_rows(source(), from_line=self.header_row)
        widths = [_width(cells) for _, cells in rows]
        tables: list[Table] = []
        for index, (line, cells) in enumerate(rows):
            if self.header_row in (0, line) and not (
                tables and line <= tables[-1].last_header_line
            ):
                below = [] if self.one_header_row else rows[index + 1 :]
                table = self._table(source, read_header(cells, [c for _, c in below]), rows[index:])
                table.lines_above = index
                table.below_wide_row = max(widths[:index], default=0) >= widths[index]
                tables.append(table)
        return max(tables, key=_merit, default=None)

    def _table(self, source: Source, header: Header, rows: list[Row]) -> Table:
        """`rows` start with the header's."""
        height = len(header.rows)
        sample = [cells for _, cells in rows[height:]]
        if expansion := find_expansion(header, sample):
            header, sample = expansion.condensed, list(map(expansion.fold, sample))
        grid = find_grid(header, self.grid, sample) if self.grid else None
        match = match_columns(
            header.titles,
            self.schema,
            self.chosen,
            sample[0] if sample else (),
            aliases=header.aliases,
            reserved=grid.entities if grid else (),
        )
        if grid:
            match.complete, match.by_chance = bool(grid.entities), not grid.entities
            match.problems[:0] = filter(None, [grid.problem])
        first, last = rows[0][0], rows[height - 1][0]
        return Table(source, first, last, header, match, sample, grid=grid, expansion=expansion)


def _choose_delimiter(document: Document, encoding: Encoding, search: _Search) -> Table:
    tables, errors = [], []
    for delimiter in delimited.possible_delimiters(document, encoding):
        try:
            tables.append(search.find(partial(delimited.read_rows, document, encoding, delimiter)))
        except BadFile as error:
            errors.append(error)
    if not any(tables):
        raise errors[0] if errors else BadFile(f"The file {search.failure}.")
    table = max(filter(None, tables), key=_merit)
    table.encoding, table.about_lines = encoding, count_lines(document)
    return table


def _choose_sheet(sheets: list[Sheet], wanted: str, search: _Search) -> Table:
    """A hidden sheet is read only if it is asked for by name."""
    names = [sheet.name for sheet in sheets]
    if wanted:
        candidates = [sheet for sheet in sheets if sheet.name.casefold() == wanted.casefold()]
        if not candidates:
            listed = ", ".join(map(quoted, names))
            raise BadFile(f"There is no sheet {quoted(wanted)}. The sheets are {listed}.")
    else:
        candidates = [sheet for sheet in sheets if not sheet.hidden or sheet.inherits]
    tables = []
    for sheet in candidates:
        table = search.find(sheet.source, sheet.keys)
        if table and (wanted or not sheet.hidden or _needs_outer_columns(table)):
            table.sheet, table.sheets, table.merges = sheet.name, names, sheet.merges
            table.about_lines, table.unit = sheet.about_lines, sheet.unit
            tables.append(table)
    if not tables:
        what = f"The sheet {quoted(wanted)}" if wanted else "Each visible sheet"
        raise BadFile(f"{what} {search.failure}.")
    best = max(tables, key=_merit)
    fitting = [quoted(table.sheet) for table in tables if table.match.complete]
    if len(fitting) > 1:
        doubt = f"The sheets {' and '.join(fitting)} could each be meant. "
        best.match.problems.insert(0, [doubt, "Choose one with ", option("sheet"), "."])
    elif not (fitting or wanted) and (others := [name for name in names if name != best.sheet]):
        read = f"{quoted(best.sheet)} was read. For {' or '.join(map(quoted, others))}, "
        best.match.problems.append([read, use("sheet"), "."])
    return best


def _needs_outer_columns(table: Table) -> bool:
    """Whether a list inside each object is what the file is about, as a place's reviews are."""
    return table.match.complete and any(c.startswith(OUTER) for c in table.feeds.values())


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
