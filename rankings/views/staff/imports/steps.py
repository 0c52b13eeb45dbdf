"""One import's pages: its columns, its progress, and each step that moves it on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from rankings.forms.import_settings import columns_form
from rankings.forms.imports import TableForm
from rankings.models import Heartbeat, Import
from rankings.services.imports import uploads
from rankings.services.imports.layout import MAX_COLUMNS
from rankings.services.jobs.progress import progress_of
from rankings.views.staff.access import StaffRequest, staff_required
from rankings.views.staff.imports.outcome import outcome_page
from rankings.views.staff.imports.wording import for_the_page
from reviewsite.refusals import Refusal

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
    return outcome_page(request, record)


@staff_required("rankings.add_import")
def columns(request: StaffRequest, pk: int) -> HttpResponse:
    record = _find(pk)
    if record.state not in uploads.WAITING:
        return redirect(record)
    if "restore_deleted" in request.POST:
        with _showing_refusal(request):
            uploads.request_restoring(record)
        return redirect(record)
    if "use_ticks" in request.POST:
        return _use_ticks(request, record) or redirect(record)
    data = request.POST if request.method == "POST" else None
    form = columns_form(record, data, adding=_numbers(request.GET, "add"))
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
    record = _find(pk)
    if another_look := _use_ticks(request, record):
        return another_look
    with _showing_refusal(request):
        uploads.request_load(
            record,
            skip_invalid="skip_invalid" in request.POST,
            then_facts=_numbers(request.POST, "add"),
        )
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


def _use_ticks(request: StaffRequest, record: Import) -> HttpResponse | None:
    """What was ticked in the preview changes it, so it is shown again before anything is loaded."""
    response, matches = None, set(request.POST.getlist("match"))
    if "has_matches" in request.POST and matches != record.options["matches"].keys():
        with _showing_refusal(request):
            uploads.request_matching(record, matches)
            messages.info(request, "Your matches are in this preview. Nothing is loaded yet.")
        response = redirect(record)
    if record.kind != Import.Kind.ENTITIES and (adding := _numbers(request.POST, "add")):
        query = {"add": sorted(adding)}
        response = redirect(reverse("staff-import-columns", args=[record.pk], query=query))
    return response


def _numbers(given: QueryDict, name: str) -> set[int]:
    """Those of the columns that were ticked."""
    ticked = set(given.getlist(name))
    return {number for number in range(MAX_COLUMNS) if str(number) in ticked}


def _find(pk: int) -> Import:
    return get_object_or_404(Import.objects.select_related("category", "job"), pk=pk)


@contextmanager
def _showing_refusal(request: StaffRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, for_the_page(refusal.message))
