"""From a file to a plan. Nothing here writes to the database."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import islice

from rankings.models import Category, Import
from rankings.services.file_fields import (
    EXPORTED_ENTITIES,
    EXPORTED_FACTS,
    EXPORTED_REVIEWS,
    FIRST_EXPORTED_ENTITIES,
)
from rankings.services.imports.entities.plan import EntityPlan
from rankings.services.imports.facts.plan import FactPlan
from rankings.services.imports.opening import EarlierImport, open_file
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.remembering import headers_key
from rankings.services.imports.report import LISTED_PROBLEMS, ImportReport, Problems
from rankings.services.imports.reviews.exported_ids import is_export
from rankings.services.imports.reviews.plan import ReviewPlan
from rankings.services.imports.reviews.words import Words
from rankings.services.imports.run import ImportRun, Progress
from rankings.tables.encodings import is_same_encoding
from rankings.tables.errors import BadFile, quoted
from rankings.tables.scratch import Document
from rankings.tables.table import Table

PROBLEM_COLUMN = "What is wrong"
_STORED_TOGETHER = 1000
_EXPORTED = EXPORTED_ENTITIES, FIRST_EXPORTED_ENTITIES, EXPORTED_REVIEWS, EXPORTED_FACTS

Changes = EntityPlan | ReviewPlan | FactPlan


@dataclass
class Plan:
    run: ImportRun
    changes: Changes

    @property
    def report(self) -> ImportReport:
        return self.run.report

    def bad_rows(self) -> Iterator[bytes]:
        """JSON lists of rows: a header, then each bad row as it was, after its problem."""
        if not self.report.bad:
            return
        table, rows = self.run.table, self.run.table.rows()
        bad = (
            [message, *table.as_written(*next(row for row in rows if row[0] == line))]
            for line, message in self.run.problems
        )
        first, *others = table.head.rows
        yield json.dumps([[PROBLEM_COLUMN, *first], *(["", *row] for row in others)]).encode()
        while batch := list(islice(bad, _STORED_TOGETHER)):
            yield json.dumps(batch).encode()


@contextmanager
def plan_import(
    document: Document, *, kind: str, category: Category, options: ImportOptions, progress: Progress
) -> Iterator[Plan]:
    """Read the whole file and compare it with `category`, which need not be saved yet."""
    with (
        open_file(document, kind=kind, category=category, options=options) as file,
        closing(Problems()) as problems,
        closing(Words(keeps_markup=is_export(file.table))) as words,
    ):
        table, earlier = file.table, next(iter(file.history), None)
        table.check()
        report = _begin_report(table)
        if earlier and earlier.options.repeats in ("skip", "update"):
            options = replace(options, repeats=earlier.options.repeats)
        if earlier:
            options = replace(options, matches=earlier.options.matches | options.matches)
        again = earlier is not None and _read_alike(earlier, options, report)
        if earlier and kind != Import.Kind.REVIEWS:  # No rating is read differently for it.
            again &= earlier.options.missing == options.missing
        if again:
            report.notices.append("This file was imported before.")
        run = ImportRun(
            table=table,
            category_id=category.pk or 0,
            calendar=category.calendar,
            options=options,
            digest=file.digest,
            is_known_file=earlier is not None,
            loaded_before=again,
            fields_loaded_before=_fields_loaded_before(file.history, options, report),
            report=report,
            problems=problems,
            progress=progress,
        )
        changes = _plan_changes(kind, run, words)
        report.skipped = problems.count + report.unrated
        report.problems = [message for _, message in islice(problems, LISTED_PROBLEMS)]
        # Only the export of an empty category is rightly empty.
        if not report.read and [cell for cell in table.header if ":" not in cell] not in _EXPORTED:
            raise table.refusal("The file has no rows below its header.")
        if earlier:
            _refuse_second_encoding(earlier.report, report)
        yield Plan(run, changes)


def _plan_changes(kind: str, run: ImportRun, words: Words) -> Changes:
    if kind == Import.Kind.REVIEWS:
        return ReviewPlan(run, words)
    return FactPlan(run) if kind == Import.Kind.FACTS else EntityPlan(run)


def _begin_report(table: Table) -> ImportReport:
    labels, used = table.columns, table.used
    report = ImportReport(
        columns=table.feeds,
        headers=headers_key(table),
        encoding=table.encoding.name if table.encoding else "",
        fills_merged_cells=bool(table.merges),
        header_rows=len(table.head.rows),
        unused_columns=[labels[i] for i, cell in enumerate(table.header) if cell and i not in used],
    )
    if len(table.sheets) > 1:
        report.notices.append(f"Of {len(table.sheets)} sheets, {quoted(table.sheet)} was read.")
    first, last = table.header_line, table.last_header_line
    if table.lines_above or last > first:
        lines = f"lines {first} to {last}" if last > first else f"line {first}"
        above = " What is above it was not read." if table.lines_above else ""
        report.notices.append(f"The header is on {lines}.{above}")
    return report


def _read_alike(earlier: EarlierImport, options: ImportOptions, report: ImportReport) -> bool:
    return (
        earlier.has_fields(report.columns)
        and is_same_encoding(earlier.report.encoding, report.encoding)
        and all(
            getattr(earlier.options, name) == getattr(options, name)
            for name in ("scale", "rescale", "date_order", "default_date")
        )
    )


def _fields_loaded_before(
    history: list[EarlierImport], options: ImportOptions, report: ImportReport
) -> set[str]:
    """Those that the file fed from the same column, read alike, when it last fed them."""
    latest = {name: earlier for earlier in reversed(history) for name in earlier.report.columns}
    return {
        name
        for name, earlier in latest.items()
        if earlier.report.columns[name] == report.columns.get(name)
        and earlier.options.missing == options.missing
        and _read_alike(earlier, options, report)
    }


def _refuse_second_encoding(before: ImportReport, report: ImportReport) -> None:
    """Rows that are known only by a name look new when the name is read in another way."""
    if report.added > before.skipped and not is_same_encoding(before.encoding, report.encoding):
        raise BadFile(
            f"This file was imported before as {before.encoding}. As {report.encoding} its names "
            "read differently, so their rows would be on the site twice. Undo that import first, "
            "at /staff/imports/, or correct the names by hand."
        )
