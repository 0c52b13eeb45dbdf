"""Loading a file: all of it, or nothing."""

from dataclasses import asdict

from django.db import transaction
from django.utils import timezone

from rankings.models import Category, Import, ImportChunk
from rankings.services.bulk import bulk_writing
from rankings.services.catalogue.categories import create_category
from rankings.services.imports.files import store_file
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.planning import plan_import
from rankings.services.imports.report import ImportReport, count_rows
from rankings.services.imports.run import Progress
from rankings.services.locks import hold_lock, import_lock_name, lock_category
from rankings.services.publishing.live import refresh_live
from rankings.services.site.staff_log import log_action
from rankings.tables.scratch import Document
from reviewsite.hints import Message, use
from reviewsite.refusals import Refusal

_SHOWN_PROBLEMS = 20
_YEAR_CHANGED = (
    "Nothing was imported: the start of the category's year changed while the file was read."
    " Import it again."
)


def load_file(
    document: Document, record: Import, options: ImportOptions, progress: Progress
) -> ImportReport:
    """Load the file, and save `record` with the outcome. Its category is created if it is new."""
    slug = record.category.slug
    with hold_lock(import_lock_name(slug)):
        # Another import may have created it while this one waited for the lock.
        record.category = Category.objects.filter(slug=slug).first() or record.category
        calendar = record.category.calendar
        with plan_import(
            document, kind=record.kind, category=record.category, options=options, progress=progress
        ) as plan:
            report = plan.report
            refuse_bad_rows(report, options)
            progress("Saving", None)
            record.state, record.loaded_at = Import.State.LOADED, timezone.now()
            record.digest, record.options = plan.run.digest, asdict(plan.run.options)
            record.report, record.layout = asdict(report), {}
            record.changed_anything = report.changes_anything
            with bulk_writing(report.added + report.updated), transaction.atomic():
                if record.category.pk is None:
                    record.category = create_category(slug)
                lock_category(record.category)  # No entity is deleted or merged meanwhile.
                if record.category.calendar != calendar:
                    raise Refusal(_YEAR_CHANGED)
                record.save()
                record.chunks.all().delete()
                store_file(record, ImportChunk.Part.BAD_ROWS, plan.bad_rows())
                if record.changed_anything:
                    plan.changes.apply(record)
                    log_action(
                        by=record.created_by,
                        action="Imported a file",
                        target=record,
                        reason=report.summary,
                    )
    del plan  # Its arrays are large, and the ranking needs memory of its own.
    progress("Ranking", None)
    refresh_live(record.category)
    return report


def refuse_bad_rows(report: ImportReport, options: ImportOptions) -> None:
    has_good_rows = report.skipped < report.read
    if not report.bad or (options.skip_invalid and has_good_rows):
        return
    message: list[Message] = [
        f"Nothing was imported: {report.bad:,} of {count_rows(report.read)} cannot be used.",
        [["\n", problem] for problem in report.problems[:_SHOWN_PROBLEMS]],
    ]
    if report.bad > _SHOWN_PROBLEMS:
        message.append(f"\n… and {report.bad - _SHOWN_PROBLEMS:,} more.")
    if has_good_rows:  # Last, because the rows' own advice would keep them, and this does not.
        message += ["\nTo load the others, ", use("skip_invalid"), "."]
    raise Refusal(message)
