"""What a file of several tables is made of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from rankings.tables.delimited import Row

Source = Callable[[], Iterator[Row]]  # Each call reads the rows from the start.
Merge = tuple[int, int, int]  # A cell merged over several rows: first line, last line and column.


@dataclass
class Sheet:
    """A sheet of a workbook, or a list of objects in JSON."""

    name: str
    source: Source
    about_lines: int
    hidden: bool  # It is read only if it is asked for by name.
    merges: list[Merge] = field(default_factory=list)
    keys: list[str] | None = None  # The header, where it is none of the rows.
    unit: str = "line"  # What the numbers of its rows count.
    inherits: bool = False  # Its objects are inside others, and have their columns too.
