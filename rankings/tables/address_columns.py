"""Finds the addresses in a CSV file or a workbook, which needs no header."""

import re
from collections.abc import Iterable

from rankings.tables import delimited, workbooks
from rankings.tables.delimited import Row
from rankings.tables.encodings import find_encoding
from rankings.tables.errors import BadFile, quoted
from rankings.tables.reading import HEADER_SEARCH_ROWS
from rankings.tables.scratch import Document

MOST_LINES = 50_000
MOST_COLUMNS = 20

_MEANT_AS_ADDRESS = re.compile(r"[\w>] ?[@＠]")  # Not a handle, such as "@ann".
_HEADING = re.compile(r"mail\b(?!\.\w)|mail[s_a]|ad+res|correo|courriel|e-?post|メール|邮箱", re.I)


def find_address_columns(document: Document) -> dict[str, str]:
    """Each column that could be meant, by name, as text whose lines are numbered as the file's."""
    if not workbooks.is_workbook(document):
        return _columns(_split_best(document))
    with workbooks.unpack_sheets(document) as sheets:
        return {
            f"Sheet {quoted(sheet.name)}{name and ', '}{name}": text
            for sheet in sheets
            if not sheet.hidden
            for name, text in _columns(_filled(sheet.source())).items()
        }


def _split_best(document: Document) -> list[Row]:
    """By the separator that most of the first rows hold."""
    encoding = find_encoding(document)
    best, most, errors = None, -1, []
    for delimiter in delimited.possible_delimiters(document, encoding):
        try:
            rows = _filled(delimited.read_rows(document, encoding, delimiter))
        except BadFile as error:
            errors.append(error)
            continue
        if (split := sum(len(cells) > 1 for _, cells in rows[:HEADER_SEARCH_ROWS])) > most:
            best, most = rows, split
    if best is None:
        raise errors[0]
    return best


def _filled(rows: Iterable[Row]) -> list[Row]:
    filled = []
    for line, cells in rows:
        if "".join(cells).strip():
            if line > MOST_LINES:
                raise BadFile(f"The list has more than {MOST_LINES:,} lines. Split it.")
            filled.append((line, ["; ".join(cell.strip().splitlines()) for cell in cells]))
    return filled


def _columns(rows: list[Row]) -> dict[str, str]:
    header_line, header = _header(rows)
    rows = [(line, cells) for line, cells in rows if line > header_line and cells != header]
    places = [place for _, cells in rows if (place := _address_places(cells))]
    if not places:
        return {}
    columns = sorted(set().union(*places))
    is_running_text = len(places) == 1 or len(columns) > MOST_COLUMNS
    if is_running_text or all(len(place) == 1 for place in places):
        return {"": _text(rows, columns)}
    names = {column: f" ({quoted(name)})" for column, name in enumerate(header) if name}
    return {f"column {at + 1}{names.get(at, '')}": _text(rows, [at]) for at in columns}


def _header(rows: list[Row]) -> Row:
    """The widest row that names a column of addresses. A title above it may hold an address."""
    candidates, widest_with_address = [], 0
    for line, cells in rows[:HEADER_SEARCH_ROWS]:
        if _address_places(cells):
            widest_with_address = max(widest_with_address, _width(cells))
        elif _width(cells) > widest_with_address and any(map(_HEADING.search, cells)):
            candidates.append((line, cells))
    return max(candidates, key=lambda row: _width(row[1]), default=(0, []))


def _width(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _address_places(cells: list[str]) -> set[int]:
    return {place for place, cell in enumerate(cells) if _MEANT_AS_ADDRESS.search(cell)}


def _text(rows: list[Row], columns: list[int]) -> str:
    """A row without an address keeps its other cells, by which it can be named."""
    lines, wanted = [""] * rows[-1][0], set(columns)
    for line, cells in rows:
        places = _address_places(cells)
        chosen = [cells[place] for place in sorted(places & wanted)]
        others = [cell for place, cell in enumerate(cells) if cell and place not in places]
        lines[line - 1] = ", ".join(chosen or others).replace('"', "")
    return "\n".join(lines)
