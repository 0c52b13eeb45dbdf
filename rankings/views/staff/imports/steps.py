"""One import's pages: its columns, its preview, its progress and its report."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from rankings.forms.import_columns import columns_form, field_label
from rankings.forms.imports import TableForm
from rankings.models import Heartbeat, Import
from rankings.queries.publishing.years import PastYears
from rankings.services.imports import uploads
from rankings.services.imports.named import named_word
from rankings.services.imports.report import ImportReport, listed
from rankings.services.imports.undo import can_undo
from rankings.services.jobs.progress import progress_of
from rankings.views.staff.access import StaffRequest, staff_required
from rankings.views.staff.imports.wording import for_the_page
from rankings.wording.fact_files import values_in_brief
from reviewsite.refusals import Refusal

SHOWN_PROBLEMS = 10
REFRESH_SECONDS = 1


@staff_required("rankings.add_import")
def show(request: StaffRequest, pk: int) -> HttpResponse:
    record = _find(pk)
    uploads.give_up_if_failed(record)
    if record.state == Import.State.DRAFT:
        return redirect("staff-import-columns", pk)
    if record.is_busy and record.job:
        step = progress_of(record.job)
        context = {"record": record, "step": step, "heartbeat": Heartbeat.objects.first()}
        response = render(request, "staff/imports/progress.html", context)
        response["Refresh"] = REFRESH_SECONDS
        return response
    return _report(request, record)


@staff_required("rankings.add_import")
def columns(request: StaffRequest, pk: int) -> HttpResponse:
    record = _find(pk)
    if record.state not in uploads.WAITING:
        return redirect(record)
    if "restore_deleted" in request.POST:
        with _showing_refusal(request):
            uploads.request_restoring(record)
        return redirect(record)
    form = columns_form(record, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with _showing_refusal(request):
            uploads.request_check(record, form.options())
        return redirect(record)
    context = {
        "record": record,
        "form": form,
        "table_form": TableForm(record),
        "question": for_the_page(record.layout.get("question", "")),
        "error": for_the_page(record.error),
    }
    return render(request, "staff/imports/columns.html", context)


@staff_required("rankings.add_import")
@require_POST
def sheet(request: StaffRequest, pk: int) -> HttpResponse:
    record = _find(pk)
    if record.state not in uploads.WAITING:
        return redirect(record)
    form = TableForm(record, request.POST)
    if form.is_valid():
        with _showing_refusal(request):
            uploads.choose_table(record, **form.choice())
    for field in form:
        for error in field.errors:
            messages.error(request, f"{field.label}: {error}")
    return redirect("staff-import-columns", pk)


@staff_required("rankings.add_import")
@require_POST
def load(request: StaffRequest, pk: int) -> HttpResponse:
    with _showing_refusal(request):
        uploads.request_load(_find(pk), skip_invalid="skip_invalid" in request.POST)
    return redirect("staff-import", pk)


@staff_required("rankings.add_import")
@require_POST
def undo(request: StaffRequest, pk: int) -> HttpResponse:
    with _showing_refusal(request):
        uploads.request_undo(_find(pk), by=request.user)
    return redirect("staff-import", pk)


@staff_required("rankings.add_import")
@require_POST
def discard(request: StaffRequest, pk: int) -> HttpResponse:
    with _showing_refusal(request):
        uploads.discard_upload(_find(pk))
    return redirect("staff-imports")


def _report(request: StaffRequest, record: Import) -> HttpResponse:
    report = ImportReport(**record.report)
    context = {
        "record": record,
        "report": report,
        "error": for_the_page(record.error),
        "columns": [
            (field_label(field, record.category), column)
            for field, column in report.columns.items()
        ],
        "named_word": named_word(record.kind),
        "facts": [(fact, values_in_brief(fact)) for fact in report.facts],
        "notices": [for_the_page(notice) for notice in report.notices],
        "problems": [for_the_page(problem) for problem in report.problems[:SHOWN_PROBLEMS]],
        "kept_edits": listed(report.kept_edits),
        "can_undo": can_undo(record),
        "unpublished": PastYears(record.category).unpublished,
    }
    template = "preview" if record.state == Import.State.CHECKED else "report"
    return render(request, f"staff/imports/{template}.html", context)


def _find(pk: int) -> Import:
    return get_object_or_404(Import.objects.select_related("category", "job"), pk=pk)


@contextmanager
def _showing_refusal(request: StaffRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, for_the_page(refusal.message))
