"""Opens a CSV file or a workbook, and finds the table in it."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from rankings.tables import delimited, workbooks
from rankings.tables.columns import Match, Schema, label_columns, list_columns, match_columns
from rankings.tables.delimited import Misquoted, Row
from rankings.tables.errors import BadFile, quoted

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
    about_lines: int = 0  # Good enough for a progress bar.
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)

    @property
    def columns(self) -> list[str]:
        return label_columns(self.header)

    def rows(self) -> Iterator[Row]:
        """The rows below the header that are not empty, each at least as wide as the header."""
        width = len(self.header)
        for line, cells in self.source():
            # The header comes again where files were joined end to end.
            if line > self.header_line and "".join(cells).strip() and cells != self.header:
                if len(cells) < width:
                    cells += [""] * (width - len(cells))
                yield line, cells

    def misshapen(self, rows: list[Row]) -> Iterator[tuple[int, str]]:
        """The line and fault of each row whose cells may have slipped into the wrong columns."""
        width = len(self.header)
        for line, cells in rows:
            if isinstance(cells, Misquoted):
                yield line, _MISQUOTED
            elif len(cells) > width and (extra := " ".join(cells[width:]).strip()):
                yield line, _TOO_WIDE.format(width, quoted(extra))

    def refusal(self, cause: str) -> BadFile:
        return BadFile(f"{cause} {list_columns(self.header)}")


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise BadFile(
            f"The file has {size // 10**6:,} MB. The limit is {MAX_FILE_BYTES // 10**6:,} MB. "
            "Split it, and import each part."
        )


@contextmanager
def open_table(
    path: Path, schema: Schema, *, chosen: Mapping[str, str], sheet: str = ""
) -> Iterator[Table]:
    """The table in a file. What is wrong with its columns is in `table.match.problems`."""
    check_file_size(path.stat().st_size)
    find = partial(_find_table, schema=schema, chosen=chosen)
    if workbooks.is_workbook(path):
        with tempfile.TemporaryDirectory(prefix="reviewsite-") as folder:
            yield _choose_sheet(workbooks.unpack_sheets(path, Path(folder)), sheet, find)
    else:
        yield _choose_delimiter(path, find)


_Finder = Callable[[Callable[[], Iterator[Row]]], Table | None]


def _choose_delimiter(path: Path, find: _Finder) -> Table:
    encoding = delimited.find_encoding(path)
    tables, errors = [], []
    for delimiter in delimited.possible_delimiters(path, encoding):
        try:
            tables.append(find(partial(delimited.read_rows, path, encoding, delimiter)))
        except BadFile as error:
            errors.append(error)
    if not any(tables):
        raise errors[0] if errors else BadFile("The file is empty.")
    table = max(filter(None, tables), key=_merit)
    table.about_lines = _count_lines(path)
    return table


def _choose_sheet(files: dict[str, Path], wanted: str, find: _Finder) -> Table:
    names = [name for name in files if not wanted or name.casefold() == wanted.casefold()]
    if wanted and not names:
        raise BadFile(
            f"There is no sheet {quoted(wanted)}. The sheets are {', '.join(map(quoted, files))}."
        )
    tables = []
    for name in names:
        if table := find(partial(workbooks.read_rows, files[name])):
            table.sheet, table.sheets = name, list(files)
            table.about_lines = _count_lines(files[name]) * workbooks.ROWS_PER_LINE
            tables.append(table)
    if not tables:
        raise BadFile(f"The sheet {quoted(wanted)} is empty." if wanted else "The file is empty.")
    best = max(tables, key=_merit)
    fitting = [quoted(table.sheet) for table in tables if table.match.complete]
    if len(fitting) > 1:
        best.match.problems.insert(
            0, f"The sheets {' and '.join(fitting)} could each be meant. Choose one with --sheet."
        )
    return best


def _find_table(
    source: Callable[[], Iterator[Row]], *, schema: Schema, chosen: Mapping[str, str]
) -> Table | None:
    """Try each of the first rows as the header, since a title or notes may come before it."""
    head: list[Row] = []
    try:
        for row in islice((r for r in source() if "".join(r[1]).strip()), HEADER_SEARCH_ROWS):
            head.append(row)
    except BadFile:
        if not head:  # Otherwise it is reported when the rows are read.
            raise
    tables = [
        Table(
            source=source,
            header_line=line,
            header=cells,
            match=match_columns(cells, schema, chosen),
            sample=[cells for _, cells in head[index + 1 :]],
            lines_above=index,
        )
        for index, (line, cells) in enumerate(head)
    ]
    return max(tables, key=_merit, default=None)


def _merit(table: Table) -> tuple[int, ...]:
    """How much a row looks like the header. Of equals, the first is taken."""
    filled = sum(bool(cell.strip()) for cell in table.header)
    overflowing = sum(len(cells) > len(table.header) for cells in table.sample)
    if table.match.complete:
        return 1, table.match.recognised, filled, -table.lines_above, -overflowing
    # Nothing is certain here, so prefer a row of words that is as wide as the rows below it.
    words = sum(any(map(str.isalpha, cell)) for cell in table.header)
    fitting = sum(len(cells) == len(table.header) for cells in table.sample)
    return 0, min(filled, 2), table.match.recognised > 1, fitting > 0, words


def _count_lines(path: Path) -> int:
    with path.open("rb") as file:
        return sum(block.count(b"\n") for block in iter(partial(file.read, 2**20), b""))
