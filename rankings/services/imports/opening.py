"""Opening a file. One that was imported before is read as it was then.

Guesses about encodings, headers and columns differ between versions of the site. If they were made
afresh, the same file with the same options could add its rows a second time.
"""

import hashlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace

from rankings.models import Category, Import
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.report import ImportReport
from rankings.services.imports.schemas import schema_in
from rankings.services.imports.spreads import narrow, with_entities
from rankings.tables.archives import Unpacked, unpacked
from rankings.tables.cells import name_key
from rankings.tables.columns import Schema, fixed_fields
from rankings.tables.encodings import WESTERN, find_encoding
from rankings.tables.reading import open_table
from rankings.tables.scratch import Document
from rankings.tables.table import Table
from rankings.tables.workbooks import is_workbook


@dataclass
class EarlierImport:
    """An earlier import of the same file."""

    options: ImportOptions
    report: ImportReport

    def has_fields(self, feeds: dict[str, str]) -> bool:
        """Whether it read the same columns, but for questions, facts, aliases and relations.

        A file can be loaded again for those, without undoing what staff have edited since.
        """
        before, now = (
            fixed_fields(each) | {"aliases": "", "relation": ""}
            for each in (self.report.columns, feeds)
        )
        return before == now


@dataclass
class OpenFile:
    table: Table
    digest: str
    history: list[EarlierImport]  # The latest first.
    unpacked: Unpacked


@contextmanager
def open_file(
    document: Document,
    *,
    kind: str,
    category: Category,
    options: ImportOptions,
    suggesting: bool = False,
) -> Iterator[OpenFile]:
    """With `suggesting`, an earlier import's columns are used even if it had another mapping."""
    whole_schema, given = schema_in(category, kind), options
    schema, options = narrow(whole_schema, options)
    with ExitStack() as stack:
        inner = stack.enter_context(unpacked(document, options.sheet))
        document, options = inner.document, replace(options, sheet=inner.sheet)
        table = stack.enter_context(_open(document, schema, options))
        digest = _digest(document, table.sheet, options)
        history = _history(document, category, kind, digest)
        earlier = history[0] if history else None
        alike = next((e for e in history if _is_asked_alike(options, e, suggesting)), None)
        as_before = options
        if earlier and not options.encoding:
            as_before = replace(as_before, encoding=earlier.report.encoding)
        differs = alike and (table.match.problems or table.feeds != alike.report.columns)
        if alike and differs and not options.is_spread:
            as_before = replace(
                as_before,
                mapping=_mapping_as_before(table, schema, options, alike, suggesting),
                header_row=alike.options.header_row,
                sheet=table.sheet,
            )
        if as_before != options:
            table = stack.enter_context(_open(document, schema, as_before))
        if len(table.head.rows) > 1 and any(e.report.header_rows == 1 for e in history):
            flat = stack.enter_context(_open(document, schema, as_before, one_header_row=True))
            table = table if flat.match.problems else flat
        table = with_entities(table, whole_schema, category, given)
        if any(e.has_fields(table.feeds) and not e.report.fills_merged_cells for e in history):
            table.merges = []
        yield OpenFile(table, digest, history, inner)


def _mapping_as_before(
    table: Table, schema: Schema, options: ImportOptions, earlier: EarlierImport, suggesting: bool
) -> dict[str, str]:
    """Columns for questions and facts are found afresh, so a file can be loaded again for more."""
    named = {name: column for name, column in options.mapping.items() if ":" in name}
    asked_for = {table.feeds.get(name) for name in named if name not in earlier.report.columns}
    before = {
        name: column
        for name, column in earlier.report.columns.items()
        if column not in asked_for and (suggesting or name in schema.synonyms)
    }
    return dict.fromkeys(schema.synonyms, "") | before | named


def _open(
    document: Document, schema: Schema, options: ImportOptions, *, one_header_row: bool = False
) -> AbstractContextManager[Table]:
    return open_table(
        document,
        schema,
        chosen=options.mapping,
        sheet=options.sheet,
        encoding=options.encoding,
        header_row=options.header_row,
        grid=options.grid,
        one_header_row=one_header_row,
    )


def _digest(document: Document, sheet: str, options: ImportOptions) -> str:
    """A file counts as another one for each entity that it is said to be about, or as a grid."""
    with document.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    digest.update(sheet.encode())
    if options.is_spread:
        digest.update(f"\0{name_key(options.entity)}".encode(errors="replace"))
    return digest.hexdigest()


def _history(document: Document, category: Category, kind: str, digest: str) -> list[EarlierImport]:
    """The imports of this file that are in effect, latest first."""
    records = Import.objects.in_effect().filter(category=category.pk, kind=kind, digest=digest)
    history = [
        EarlierImport(ImportOptions(**r.options), ImportReport(**r.report))
        for r in records.reverse()
    ]
    if history and not (history[0].report.encoding or is_workbook(document)):
        # The first release recorded no encoding, and read all but Unicode as Western.
        guess = find_encoding(document)
        history[0].report.encoding = WESTERN if guess.question else guess.name
    return history


def _is_asked_alike(options: ImportOptions, earlier: EarlierImport, suggesting: bool) -> bool:
    if suggesting:
        return not options.header_row
    before = earlier.options
    return options.header_row == before.header_row and (
        fixed_fields(options.mapping) == fixed_fields(before.mapping)
    )
