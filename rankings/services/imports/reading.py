"""What reading a file of entities and a file of reviews share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from rankings.services.imports.options import ImportOptions
from rankings.services.imports.report import Problems, Report
from rankings.tables.errors import BadFile, BadValue
from rankings.tables.reading import Table

# Called with the stage, and how much of it is done where that is known.
Progress = Callable[[str, float | None], None]
Parser = Callable[[str], Any]

PROGRESS_ROWS = 20_000


@dataclass
class Reading:
    """One pass through a file."""

    table: Table
    category_id: int  # 0 for a category that does not exist yet.
    options: ImportOptions
    digest: str
    loaded_before: bool  # The same file, read in the same way.
    report: Report
    problems: Problems
    progress: Progress

    def has(self, field: str) -> bool:
        return field in self.report.columns

    def refuse_row(self, line: int, field: str | None, cause: object) -> None:
        self.problems.add(line, self.report.columns.get(field or ""), cause)

    def values(self, parsers: dict[str, Parser], *, limit: int) -> Iterator[tuple[int, list[Any]]]:
        """Each good row's line and its values, in the order of `parsers`. Bad rows are noted.

        A field that has no column gives what its parser makes of an empty cell.
        """
        positions, names = self.table.match.positions, list(parsers)
        template = [None if name in positions else parsers[name]("") for name in names]
        steps = [
            (i, positions[name], parsers[name]) for i, name in enumerate(names) if name in positions
        ]
        for count, (line, cells) in enumerate(self.table.rows()):
            if count % PROGRESS_ROWS == 0:
                self.progress("Reading", min(line / (self.table.about_lines + 1), 1))
            if count == limit:
                raise BadFile(f"The file has over {limit:,} rows. Split it, and import each part.")
            values, index = template.copy(), None
            try:
                self.table.check_shape(cells)
                for index, position, parse in steps:
                    values[index] = parse(cells[position])
            except BadValue as error:
                self.refuse_row(line, None if index is None else names[index], error)
            else:
                yield line, values


def limited(parse: Callable[..., str], model: type[Model], field: str) -> Parser:
    """`parse`, held to the length that the model's field allows."""
    limit = getattr(model._meta.get_field(field), "max_length", None)
    return lambda cell: parse(cell, limit=limit) if cell else ""
