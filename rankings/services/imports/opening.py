"""Opening a file. One that was imported before is read as it was then.

Guesses about encodings, headers and columns differ between versions of the site. If they were made
afresh, the same file with the same options could add its rows a second time.
"""

import hashlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from rankings.models import Category, Import
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.report import Report
from rankings.services.imports.schemas import schema_in
from rankings.tables.columns import Schema
from rankings.tables.encodings import WESTERN, find_encoding
from rankings.tables.reading import Table, open_table


@dataclass
class Earlier:
    """The latest import of the same file."""

    options: ImportOptions
    report: Report


@dataclass
class OpenFile:
    table: Table
    digest: str
    earlier: Earlier | None


@contextmanager
def open_file(
    path: Path, *, kind: str, category: Category, options: ImportOptions, suggesting: bool = False
) -> Iterator[OpenFile]:
    """When `suggesting` columns to a person, the earlier ones are taken however they were found."""
    schema = schema_in(category, kind)
    with ExitStack() as stack:
        table = stack.enter_context(_open(path, schema, options))
        digest = _digest(path, table.sheet)
        imports = Import.objects.in_effect().filter(category=category.pk, kind=kind)
        earlier = None
        if record := imports.filter(digest=digest).last():
            earlier = Earlier(ImportOptions(**record.options), Report(**record.report))
            if table.encoding and not earlier.report.encoding:
                # It was loaded by a version that read all but Unicode as Western.
                guess = find_encoding(path)
                earlier.report.encoding = WESTERN if guess.question else guess.name
            as_before = _with_earlier_encoding(options, table, earlier)
            if _is_asked_alike(options, earlier.options, suggesting=suggesting):
                as_before = _with_earlier_columns(as_before, table, earlier, schema)
            if as_before != options:
                table = stack.enter_context(_open(path, schema, as_before))
            if table.feeds == earlier.report.columns and not earlier.report.fills_merged_cells:
                table.merges = []
        yield OpenFile(table, digest, earlier)


def _open(path: Path, schema: Schema, options: ImportOptions) -> AbstractContextManager[Table]:
    return open_table(
        path,
        schema,
        chosen=options.mapping,
        sheet=options.sheet,
        encoding=options.encoding,
        header_row=options.header_row,
    )


def _digest(path: Path, sheet: str) -> str:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    digest.update(sheet.encode())
    return digest.hexdigest()


def _is_asked_alike(options: ImportOptions, before: ImportOptions, *, suggesting: bool) -> bool:
    if suggesting:
        return not options.header_row
    return (options.mapping, options.header_row) == (before.mapping, before.header_row)


def _with_earlier_encoding(options: ImportOptions, table: Table, earlier: Earlier) -> ImportOptions:
    if options.encoding or not table.encoding:
        return options
    return replace(options, encoding=earlier.report.encoding)


def _with_earlier_columns(
    options: ImportOptions, table: Table, earlier: Earlier, schema: Schema
) -> ImportOptions:
    columns = earlier.report.columns
    if table.feeds == columns and not table.match.problems:
        return options
    mapping = {name: columns.get(name, "") for name in schema.synonyms}
    return replace(
        options, mapping=mapping, header_row=earlier.options.header_row, sheet=table.sheet
    )
