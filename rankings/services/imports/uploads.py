"""An import from the staff pages, step by step: upload, check, load and perhaps undo."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from typing import IO, Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from rankings.models import Category, Import, ImportChunk, Job
from rankings.services.imports.files import CHUNK_BYTES, read_file, store_file
from rankings.services.imports.layout import layout_for_facts, read_layout
from rankings.services.imports.loading import load_file
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.planning import plan_import
from rankings.services.imports.reviews.plan import ReviewPlan
from rankings.services.imports.reviews.preview import preview_top
from rankings.services.imports.undo import check_undoable, editions_to_correct, undo_import
from rankings.services.jobs.progress import report_progress
from rankings.services.jobs.running import enqueue
from rankings.tables.scratch import scratch_file
from reviewsite.accounts.models import User
from reviewsite.hints import Message, in_words, plainly
from reviewsite.refusals import Refusal

State = Import.State
Part = ImportChunk.Part

KEEP_UNLOADED = timedelta(days=7)
_CHECK_AT_ONCE_LINES = 20_000
WAITING = [State.DRAFT, State.CHECKED]


def start_upload(*, category: Category, kind: str, file: IO[bytes], name: str, by: User) -> Import:
    """Keep the file, with a first guess at its columns."""
    record = Import(category=category, kind=kind, file_name=name, created_by=by)
    options = _first_options(category)
    with scratch_file(iter(partial(file.read, CHUNK_BYTES), b"")) as document:
        record.layout = read_layout(document, record, options)
        record.options = asdict(options)
        with document.open("rb") as saved, transaction.atomic():
            record.save()
            store_file(record, Part.UPLOAD, iter(partial(saved.read, CHUNK_BYTES), b""))
    return record


def choose_table(record: Import, *, kind: str, sheet: str, encoding: str, header_row: int) -> None:
    """Read the file in another way, with a new guess at its columns."""
    table = {"sheet": sheet, "encoding": encoding, "header_row": header_row, "mapping": {}}
    kept = record.options if kind == record.kind else asdict(_first_options(record.category))
    options, record.kind = ImportOptions(**kept | table), kind
    with scratch_file(read_file(record, Part.UPLOAD)) as document:
        layout = read_layout(document, record, options)
    _move(record, WAITING, State.DRAFT, kind=kind, options=asdict(options), layout=layout)


def request_check(record: Import, options: ImportOptions) -> None:
    """Work out the preview: at once for a small file, in a job for a large one."""
    rows_per_line = len(record.layout["columns"]) if options.grid else 1
    if record.layout["lines"] * rows_per_line > _CHECK_AT_ONCE_LINES:
        _hand_over(record, WAITING, State.CHECKING, options=asdict(options))
        return
    _move(record, WAITING, State.DRAFT, options=asdict(options))
    with _noting_refusal(record):
        _check(record)


def request_restoring(record: Import) -> None:
    """Preview it again, this time bringing back the deleted entities that it names."""
    request_check(record, ImportOptions(**record.options | {"restore_deleted": True}))


def request_matching(record: Import, names: Collection[str]) -> None:
    """Preview it again, with these of its near misses taken for the names on the site."""
    offered = record.report.get("near_misses", {})
    matches = {name: stored for name, stored in offered.items() if name in names}
    request_check(record, ImportOptions(**record.options | {"matches": matches}))


@transaction.atomic
def request_load(record: Import, *, skip_invalid: bool, then_facts: Collection[int] = ()) -> None:
    """`then_facts` numbers the columns of a file of entities that are to follow as facts."""
    options = record.options | {"skip_invalid": skip_invalid}
    _hand_over(record, [State.CHECKED], State.LOADING, options=options)
    if then_facts and record.kind == Import.Kind.ENTITIES:
        _keep_for_facts(record, then_facts)


def uploads_for_facts(record: Import) -> QuerySet[Import]:
    """The same upload, where it waits to be loaded as facts."""
    same = record.category.imports.filter(file_name=record.file_name, created_at=record.created_at)
    return same.filter(kind=Import.Kind.FACTS, state__in=WAITING).exclude(pk=record.pk)


def request_undo(record: Import, *, by: User) -> None:
    check_undoable(record)
    _hand_over(record, [State.LOADED], State.UNDOING, by=by)


def discard_upload(record: Import) -> None:
    if not Import.objects.filter(pk=record.pk, state__in=WAITING).delete()[0]:
        raise Refusal("This file is being worked on, or is loaded already.")


def discard_old_uploads() -> None:
    """A file may hold much that the site has no use for, so it is not kept for long."""
    old = Import.objects.filter(created_at__lt=timezone.now() - KEEP_UNLOADED)
    old.filter(state__in=WAITING).delete()


def give_up_if_failed(record: Import) -> None:
    """Let staff try again after a job that broke for good."""
    if record.is_busy and (record.job is None or record.job.state == Job.State.FAILED):
        cause = record.job.error if record.job else "its job is gone"
        _fall_back(record, f"Nothing was changed, because the work broke off: {cause}")


def run_import_job(job: Job) -> str:
    record = Import.objects.select_related("category").filter(job=job).first()
    if record is None or not record.is_busy:  # A worker finished it, and died before saying so.
        return "Nothing was left to do."
    with _noting_refusal(record):
        if record.state == State.CHECKING:
            _check(record)
        elif record.state == State.UNDOING:
            undo_import(record, by=User.objects.filter(pk=job.arguments["by"]).first())
        else:
            with scratch_file(read_file(record, Part.UPLOAD)) as document:
                load_file(document, record, ImportOptions(**record.options), report_progress)
    record.refresh_from_db()
    outcome = in_words(record.error, plainly) or f"{record.get_state_display().lower()}."
    if editions := ", ".join(map(str, editions_to_correct(record))):
        outcome += f" Correct or withdraw what was published with it: {editions}."
    return f"{record}: {outcome}"


def _first_options(category: Category) -> ImportOptions:
    # On the web a preview shows the new entities and the bad rows before anything is loaded.
    return ImportOptions(create_entities=not category.entities.exists())


def _keep_for_facts(record: Import, numbers: Collection[int]) -> None:
    """Loading drops the file, so the facts get an upload of their own. It is as old."""
    uploads_for_facts(record).delete()
    table = {name: record.options[name] for name in ("sheet", "encoding", "header_row", "missing")}
    copy = Import.objects.create(
        category=record.category,
        kind=Import.Kind.FACTS,
        file_name=record.file_name,
        created_by=record.created_by,
        created_at=record.created_at,
        options=asdict(ImportOptions(**table)),
        layout=layout_for_facts(record, numbers),
    )
    store_file(copy, Part.UPLOAD, read_file(record, Part.UPLOAD))


def _check(record: Import) -> None:
    with (
        scratch_file(read_file(record, Part.UPLOAD)) as document,
        plan_import(
            document,
            kind=record.kind,
            category=record.category,
            options=ImportOptions(**record.options),
            progress=report_progress,
        ) as plan,
    ):
        if isinstance(plan.changes, ReviewPlan) and (plan.report.added or plan.report.updated):
            plan.report.top = preview_top(record.category, plan.changes)
        store_file(record, Part.BAD_ROWS, plan.bad_rows())
        _move(record, [record.state], State.CHECKED, report=asdict(plan.report))


@transaction.atomic
def _hand_over(
    record: Import, start: list[State], end: State, *, by: User | None = None, **values: Any
) -> None:
    job = enqueue(Job.Kind.IMPORT, category_id=record.category_id, by=by.pk if by else None)
    _move(record, start, end, job=job, **values)


def _move(record: Import, start: Iterable[str], end: State, **values: Any) -> None:
    """One conditional update, so that a double click or a second tab does nothing twice."""
    values = {"state": end, "error": ""} | values
    if not Import.objects.filter(pk=record.pk, state__in=start).update(**values):
        raise Refusal("This import has moved on since that page was opened.")
    for name, value in values.items():
        setattr(record, name, value)


def _fall_back(record: Import, error: Message) -> None:
    end = State.LOADED if record.state == State.UNDOING else State.DRAFT
    Import.objects.filter(pk=record.pk, state=record.state).update(state=end, error=error)
    record.state, record.error = end, error


@contextmanager
def _noting_refusal(record: Import) -> Iterator[None]:
    state = record.state
    try:
        yield
    except Refusal as refusal:
        record.state = state  # The failed step may have changed it, but not in the database.
        _fall_back(record, refusal.message)
