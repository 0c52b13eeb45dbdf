"""An entity's optional cells as directories fill them, with stand-ins for what is not known."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from rankings.services.file_fields import ENTITY_FIELDS, EXPORTED_ENTITIES, FIRST_EXPORTED_ENTITIES
from rankings.services.imports.report import count_rows
from rankings.services.imports.run import ImportRun
from rankings.tables.cells import (
    Parser,
    blanking,
    cell_by_cell,
    is_missing,
    name_as_missing,
    one_of,
)
from rankings.tables.errors import BadValue, quoted
from rankings.tables.markup import without_markup
from rankings.tables.moments import day_in
from rankings.tables.websites import parse_website
from rankings.tables.years import written_year
from rankings.years import FIRST_YEAR, LAST_YEAR

_PLACES = {"city": {"Nan"}, "region": {"Nan", "NA"}}  # In Thailand, and the code of Naples.
_MONTH_AND_YEAR = re.compile(r"(\d\d?|[A-Za-z]+)[ /.,-]+\d{4}")
_SPREADSHEET_DAY = re.compile(r"([0-9]{5})([.,][0-9]+)?")  # A date that lost its format.
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_NO_YEAR = one_of(["0", "-1", "-2"])
# Left empty, these would keep an entity that has closed in the ranking.
_SAYS_CLOSED = one_of(["yes", "y", "x", "true", "closed"])


@dataclass(frozen=True, slots=True)
class Useless:
    """In the place of a value, for a cell that says nothing."""

    cell: str


class EntityCells:
    def __init__(self, run: ImportRun) -> None:
        self._run = run
        # A site's own export says what the site holds, letter for letter.
        self._is_export = run.table.header in (EXPORTED_ENTITIES, FIRST_EXPORTED_ENTITIES)
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, str] = {}

    def parser(self, field: str) -> Parser:
        parse = ENTITY_FIELDS[field].parse
        if field == "closed_since":
            parse = cell_by_cell(self._closing_year)
        if field in ("id", "name"):
            return parse

        def parse_optional(cells: list[str]) -> list[object]:
            useless = {cell for cell in set(cells) if self._is_useless(field, cell.strip())}
            values = parse(["" if cell in useless else cell for cell in cells])
            if field == "description" and not self._is_export:
                values = list(map(without_markup, values))
            pairs = zip(cells, values, strict=True)
            return [Useless(cell.strip()) if cell in useless else value for cell, value in pairs]

        missing = self._run.options.missing
        return blanking(one_of(missing), parse_optional) if missing else parse_optional

    def count(self, useless: dict[str, str]) -> None:
        self._counts.update(useless.keys())
        self._examples = useless | self._examples

    def notices(self) -> Iterator[str]:
        for field, count in self._counts.items():
            column, example = quoted(self._run.report.columns[field]), quoted(self._examples[field])
            yield (
                f"Left empty or as it was, because column {column} has no usable value, such as "
                f"{example}: {count_rows(count)}."
            )

    def _closing_year(self, cell: str) -> int | None:
        if not (text := cell.strip()):
            return None
        if year := written_year(text):
            years = {year}
        elif number := _SPREADSHEET_DAY.fullmatch(text):
            years = {self._run.calendar.year_of_day(_SPREADSHEET_EPOCH + timedelta(int(number[1])))}
        else:
            # A month is enough to tell the year.
            days = [day_in(f"1 {text}").dmy] if _MONTH_AND_YEAR.fullmatch(text) else day_in(text)
            years = {self._run.calendar.year_of_day(day) for day in days if day}
        if len(years) > 1:
            raise BadValue(
                f"{quoted(text)} is in {min(years)} or {max(years)}, as its day and month cannot "
                "be told apart. Write the year, or a date like 2018-07-31."
            )
        if not (years and FIRST_YEAR <= min(years) <= LAST_YEAR):
            raise BadValue(
                f"{quoted(text)} is not a year or date from {FIRST_YEAR} on. Write the year in "
                "which it closed. Or if it means that the entity is open, ",
                [name_as_missing(text), "."],
            )
        return min(years)

    def _is_useless(self, field: str, text: str) -> bool:
        if not text:
            return False
        if field == "website":
            try:
                return not parse_website(text)
            except BadValue:
                return True
        if field == "closed_since":
            return _NO_YEAR(text) or not (any(map(str.isdecimal, text)) or _SAYS_CLOSED(text))
        return is_missing(text) and not (self._is_export or text in _PLACES.get(field, ()))
