"""How the latest file with the same headers was read, to propose for the next one."""

import hashlib
from dataclasses import dataclass
from typing import Any

from rankings.models import Category
from rankings.models.category import LEVELS
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.schemas import schema_in
from rankings.tables.columns import label_columns
from rankings.tables.table import Table


@dataclass
class Remembered:
    file_name: str
    fields: dict[str, str]  # Of each column that was used, by its label.
    options: ImportOptions

    def settings(self, *, is_five_stars: bool) -> dict[str, Any]:
        """Those that describe the form of such a file, and that a misfit would not pass unseen.

        The others are true of one file only: its entity, year or default date, what to do with its
        repeats and bad rows, and the order of dates or decimal mark of whoever saved it.
        """
        options = self.options
        has_places = any(options.was_chosen(name) and options.mapping[name] for name in LEVELS)
        settings = {
            "grid": options.grid,
            "scale": options.scale,
            "rescale": "" if is_five_stars else options.rescale,  # 5 of 5 would pass as 5 of 10.
            "missing": "; ".join(options.missing),
            "places_apart": options.places_apart or has_places,
        }
        return {name: value for name, value in settings.items() if value}


def headers_key(table: Table) -> str:
    """The same for tables that have the same headers, in any order."""
    labels = zip(label_columns(table.header), table.header, strict=True)
    text = "\0".join(sorted(label for label, cell in labels if cell.strip()))
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def recall(table: Table, category: Category, kind: str) -> Remembered | None:
    """An import that was undone is passed over, since its columns may have been the mistake."""
    alike = category.imports.in_effect().filter(kind=kind, report__headers=headers_key(table))
    if (earlier := alike.last()) is None:
        return None
    schema = schema_in(category, kind)
    existing = {*schema.synonyms, *dict(schema.named.synonyms() if schema.named else ())}
    fields = {
        column: name for name, column in earlier.report["columns"].items() if name in existing
    }
    return Remembered(earlier.file_name, fields, ImportOptions(**earlier.options))
