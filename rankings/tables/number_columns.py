"""Judges a column as a whole: whether it holds numbers, their decimal mark and their unit."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import filterfalse

from rankings.tables.cells import Parser, is_missing, means_no_value
from rankings.tables.errors import BadFile, BadValue, quoted
from rankings.tables.formulas import unguard
from rankings.tables.numbers import Mark, NumberCell, parse_number, read_number
from reviewsite.hints import option, use

_REMEMBERED_CELLS = 2000  # For each column, of which there may be hundreds.

# Most cells are one of these, which takes a tenth of the time to see.
_is_whole = re.compile(r"-?[0-9]{1,15}").fullmatch
_has_point = re.compile(r"-?(?:0\.[0-9]+|[0-9]{1,15}\.(?:[0-9]{1,2}|[0-9]{4,}))").fullmatch
_is_plain = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]+)?").fullmatch


class NumberColumn:
    """Show it every cell with `survey`, and then ask for its `parser`."""

    def __init__(self, header: str, missing: Sequence[str]) -> None:
        """`missing` are the file's own marks for no value."""
        self.header = header
        self.numbers = self.texts = 0
        self._units: Counter[str] = Counter()
        self._fits_only: Counter[Mark] = Counter()
        self._doubtful = ""  # The first cell that is another number under each mark.
        self._lacks = means_no_value(filterfalse(read_number, missing))
        self._no_values = {
            w.comma if w.point is None else w.point for w in map(read_number, missing) if w
        }
        self._read = lru_cache(_REMEMBERED_CELLS, typed=True)(read_number)

    @property
    def unit(self) -> str:
        return max(self._units, key=self._units.__getitem__, default="")

    def survey(self, cells: Iterable[str]) -> None:
        for cell in cells:
            if _is_whole(cell):
                self.numbers += float(cell) not in self._no_values
            elif _has_point(cell) and not isinstance(cell, NumberCell):
                if float(cell) not in self._no_values:
                    self.numbers += 1
                    self._fits_only[Mark.POINT] += 1
            elif cell:
                self._survey_written(_bare(cell))

    def _survey_written(self, cell: str) -> None:
        written = self._read(cell)
        if written is None:
            self.texts += not self._lacks(cell)
            return
        if self._no_values & {written.point, written.comma}:
            return
        self.numbers += 1
        if written.unit:
            self._units[written.unit] += 1
        if written.point is None or written.comma is None:
            self._fits_only[Mark.COMMA if written.point is None else Mark.POINT] += 1
        elif written.point != written.comma:
            self._doubtful = self._doubtful or cell

    def parser(self, decimal: str = "", *, share: bool = False) -> Parser:
        """From cells to numbers, with NaN for no value."""
        mark = Mark(decimal) if decimal else self._find_mark()
        parse = lru_cache(_REMEMBERED_CELLS, typed=True)(self._cell_parser(mark, share))
        is_quick = _is_plain if mark == Mark.POINT else _is_whole

        def parse_cells(cells: list[str]) -> list[float]:
            numbers = [float(cell) + 0.0 if is_quick(cell) else parse(cell) for cell in cells]
            if self._no_values:
                return [math.nan if number in self._no_values else number for number in numbers]
            return numbers

        return parse_cells

    def _find_mark(self) -> Mark:
        if self._doubtful and not self._fits_only:
            point, comma = (f"{parse_number(self._doubtful, mark):.15g}" for mark in Mark)
            raise BadFile(
                f"The numbers in column {quoted(self.header)} can be read in two ways. ",
                [f"{quoted(self._doubtful)} is {point} with ", option("decimal", Mark.POINT.value)],
                [f", and {comma} with ", option("decimal", Mark.COMMA.value), ". Say which."],
            )
        return max(Mark, key=self._fits_only.__getitem__)

    def _cell_parser(self, mark: Mark, share: bool) -> Callable[[str], float]:
        unit = self.unit

        def parse(cell: str) -> float:
            cell = _bare(cell)
            written = self._read(cell)
            if written is None and (self._lacks(cell) or is_missing(cell)):
                return math.nan
            if written and written.under(mark) in self._no_values:
                return math.nan
            if written and written.unit not in ("", unit):
                raise BadValue(f"{quoted(cell)} is not in {unit}, as the rest of its column is.")
            try:
                return parse_number(cell, mark, share=share)
            except BadValue as error:
                if written:
                    raise
                hint = " If it means no value, ", use("missing"), "."
                raise BadValue(error.message, hint) from None

        return parse


def _bare(cell: str) -> str:
    return cell if isinstance(cell, NumberCell) else unguard(cell.strip())
