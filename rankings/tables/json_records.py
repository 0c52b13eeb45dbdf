"""Reads JSON and JSON Lines. Each list of objects is a sheet, and each key a column.

A key may first appear in the last object. So one pass puts each object into a temporary file, which
is then read as a stream.
"""

import pickle
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from io import TextIOWrapper
from itertools import count, repeat
from typing import IO, Any

from rankings.tables.columns import OUTER
from rankings.tables.delimited import DELIMITERS, Row, undecodable
from rankings.tables.encodings import Encoding
from rankings.tables.errors import BadFile
from rankings.tables.name_lists import name_list
from rankings.tables.numbers import NumberCell
from rankings.tables.scratch import Document, Scratch
from rankings.tables.sheets import Sheet

MAX_DEPTH = 30
MAX_KEYS = 1000
MAX_KEY_CHARACTERS = 2000
MAX_LISTS = 100
MAX_OBJECT_CHARACTERS = 5_000_000
MAX_INHERITED_CHARACTERS = 1000  # Of a cell, since every inner object repeats it.
TOP = "top level"

_START = re.compile(r'\s*(\[\s*[{\[\]]|\{\s*["}])')
_FIRST_KEY = re.compile(r'(\[\s*)?\{\s*"[^"\n]+"\s*:')
_COMMENT = re.compile(r"^\s*(//.*|(?s:/\*.*?\*/))", re.MULTILINE)
_PIECE = 2**16
_AS_CSV = "Save what you need of it as CSV, and import that."

_Event = tuple[str, Any]
_Record = tuple[
    int, int, int, dict[str, str]
]  # Its line, number, outer object's number, and cells.


def is_json(opening: str) -> bool:
    return bool(_START.match(opening))


def check_no_late_start(opening: str) -> None:
    """Refuse JSON that follows a comment, a title or `data =`. A CSV file's cells may hold some."""
    if key := _FIRST_KEY.search(opening):
        before = opening[: key.start()]
        if set(_COMMENT.sub("", before)).isdisjoint(DELIMITERS):
            line = before.count("\n") + 1
            raise BadFile(
                f"The JSON starts on line {line}, after other text. "
                "Remove whatever is before its first bracket and after its last."
            )


@contextmanager
def unpack_lists(document: Document, encoding: Encoding) -> Iterator[list[Sheet]]:
    with ExitStack() as files:
        reader = _Reader(files)
        for line, events in _parse(document, encoding):
            reader.take(line, events)
        lists = reader.lists
        if not any(each.keys for each in lists.values()):
            raise BadFile('The file holds no JSON objects with values, such as {"name": "Elm"}.')
        # One object around lists is their wrapper. A list inside each of many is their detail.
        is_wrapped = len(lists) > 1 and lists[TOP].count == 1 if TOP in lists else False
        yield [
            each.as_sheet(name, lists.get(each.outer_name), hidden=each.depth != is_wrapped)
            for name, each in lists.items()
        ]


def _parse(document: Document, encoding: Encoding) -> Iterator[tuple[int, list[_Event]]]:
    """The parser is given a line at a time, since it does not tell where it is."""
    import ijson

    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    line, next_line, unparsed = 1, 1, 0
    with TextIOWrapper(document.open("rb"), encoding.codec, errors="surrogateescape") as file:
        try:
            for text in iter(partial(file.readline, _PIECE), ""):
                line, next_line = next_line, next_line + text.endswith("\n")
                parser.send(text.encode())
                unparsed = 0 if events else unparsed + len(text)
                if unparsed > MAX_OBJECT_CHARACTERS:
                    raise _too_long(line)
                yield line, events
                events.clear()
            parser.close()
        except UnicodeError:
            raise undecodable(line, encoding) from None
        except ijson.JSONError as error:
            raise _broken(line, str(error)) from None
        except (ArithmeticError, ValueError, SystemError):  # The last is how ijson's C code fails.
            raise BadFile(f"Line {line} has a number that is too long to read.") from None


@dataclass
class _List:
    """The objects at one path."""

    file: IO[bytes]
    depth: int  # How many objects are around each.
    outer_name: str  # The list that the next of those is in.
    keys: dict[str, None] = field(default_factory=dict)
    count: int = 0
    last_line: int = 0
    shares_lines: bool = False  # Then objects are known by their number, and not by their line.

    def add(self, row: "_Object", outer: "_Object") -> None:
        line, cells = row.line, row.cells
        pickle.dump((line, row.number, outer.number, cells), self.file)
        if not cells.keys() <= self.keys.keys():
            self.keys |= dict.fromkeys(cells)
            _check_keys(len(self.keys))
        self.shares_lines |= line == self.last_line
        self.count, self.last_line = self.count + 1, line

    def as_sheet(self, name: str, outer: "_List | None", *, hidden: bool) -> Sheet:
        self.file.flush()
        lines, unit = (self.count, "object") if self.shares_lines else (self.last_line, "line")
        keys = [*self.keys, *(OUTER + key for key in (outer.keys if outer else ()))]
        rows = partial(self._rows, outer)
        return Sheet(name, rows, lines, hidden, keys=keys, unit=unit, inherits=bool(outer))

    def _rows(self, outer: "_List | None") -> Iterator[Row]:
        """Both lists are in the file's order, so they are read side by side."""
        outer_records, outer_keys = (outer._records(), outer.keys) if outer else (iter(()), {})
        reached, inherited = 0, []
        for index, (line, _, outer_number, cells) in enumerate(self._records(), 1):
            while reached < outer_number and (record := next(outer_records, None)):
                _, reached, _, around = record
                inherited = [around.get(key, "")[:MAX_INHERITED_CHARACTERS] for key in outer_keys]
            row = list(map(cells.get, self.keys, repeat("")))
            row += inherited if reached == outer_number else [""] * len(outer_keys)
            yield index if self.shares_lines else line, row

    def _records(self) -> Iterator[_Record]:
        with Scratch(self.file.fileno(), 0, self.file.tell()).open("rb") as file:
            for _ in range(self.count):
                yield pickle.load(file)


@dataclass(slots=True)
class _Object:
    """One that will be a row."""

    list_name: str
    depth: int
    line: int
    number: int = 0  # Among all the file's objects, from 1 on.
    cells: dict[str, str] = field(default_factory=dict)
    size: int = 0


class _Reader:
    """Turns the parser's events into rows."""

    def __init__(self, files: ExitStack) -> None:
        self.lists: dict[str, _List] = {}
        self._files = files
        self._numbers = count(1)
        self._row = _Object("", -1, 0)  # The innermost, or a stand-in outside them all.
        self._column = self._prefix = ""
        self._items: list[str] | None = []  # None in an object. The file itself is like a list.
        # For each open object or list, the four values above as they were outside it.
        self._outside: list[tuple[_Object, str, str, list[str] | None]] = []

    def take(self, line: int, events: list[_Event]) -> None:
        for event, value in events:
            if event == "map_key":
                self._column = self._prefix + value
                if len(self._column) > MAX_KEY_CHARACTERS:
                    raise BadFile(f"Line {line} has a key over {MAX_KEY_CHARACTERS:,} characters.")
            elif event in ("start_map", "start_array"):
                self._enter(line, is_list=event == "start_array")
            elif event in ("end_map", "end_array"):
                self._leave()
            else:
                self._put(_as_cell(value))

    def _enter(self, line: int, *, is_list: bool) -> None:
        self._outside.append((self._row, self._column, self._prefix, self._items))
        if len(self._outside) > MAX_DEPTH:
            raise BadFile(f"Line {line} is nested more than {MAX_DEPTH} levels deep. {_AS_CSV}")
        if is_list:
            self._items = []
        elif self._items is None:
            self._prefix = f"{self._column}."
        else:
            name = f"{self._row.list_name}.{self._column}".removeprefix(".")
            self._row = _Object(name, self._row.depth + 1, line, next(self._numbers))
            self._column, self._prefix, self._items = "", "", None

    def _leave(self) -> None:
        row, items = self._row, self._items
        self._row, self._column, self._prefix, self._items = self._outside.pop()
        if items:
            self._put(items[0] if len(items) == 1 else name_list(filter(None, items), "; "))
        elif row is not self._row:
            self._list_of(row).add(row, self._row)

    def _put(self, cell: str) -> None:
        row = self._row
        if row.depth < 0:
            return
        row.size += len(cell) + 1
        if row.size > MAX_OBJECT_CHARACTERS:
            raise _too_long(row.line)
        if self._items is None:
            row.cells[self._column] = cell
            _check_keys(len(row.cells))
        else:
            self._items.append(cell)

    def _list_of(self, row: _Object) -> _List:
        name = row.list_name or TOP
        if name not in self.lists:
            if len(self.lists) == MAX_LISTS:
                raise BadFile(f"The file has over {MAX_LISTS} kinds of lists. {_AS_CSV}")
            file = self._files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            outer_name = (self._row.list_name or TOP) if row.depth else ""
            self.lists[name] = _List(file, row.depth, outer_name)
        return self.lists[name]


def _as_cell(value: str | int | Decimal | None) -> str:
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n") if "\r" in value else value
    if isinstance(value, Decimal):
        return NumberCell(value)
    return "" if value is None else str(value).lower()


def _check_keys(keys: int) -> None:
    if keys > MAX_KEYS:
        raise BadFile(
            f"The objects have over {MAX_KEYS:,} different keys. Each row must be an object in a "
            "list, or on a line of its own, and not under a key of its own."
        )


def _broken(line: int, error: str) -> BadFile:
    cause = re.search("error: ([a-zA-Z ,':{}]+)", error)
    is_no_number = "invalid char in json" in error and re.search("NaN|Infinity", error)
    return BadFile(
        f"The JSON is broken or cut off at line {line}, or just before it",
        f" ({cause[1].strip()}). " if cause else ". ",
        "Write null for NaN and Infinity." if is_no_number else "Mend it, or export it again.",
    )


def _too_long(line: int) -> BadFile:
    return BadFile(f"An object at line {line} has over {MAX_OBJECT_CHARACTERS:,} characters.")
