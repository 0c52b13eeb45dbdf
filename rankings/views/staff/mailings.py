"""Staff send personal invitations. Until they do, the list is in their page and not on the site."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_http_methods, require_safe

from rankings.forms.mailings import MailingForm, columns_of
from rankings.models import Drive, Entity, Mailing
from rankings.models.drive import expiry_after, new_drive_code
from rankings.queries.invitations.drive_links import TOKEN
from rankings.queries.invitations.drives import personal_drives, with_turnouts
from rankings.queries.search.entities import search_entities
from rankings.services.invitations.drives import end_drive
from rankings.services.invitations.letters import compose
from rankings.services.invitations.mailings import (
    check_mailing,
    check_may_send,
    reminder_time,
    start_mailing,
)
from rankings.services.jobs.mail import full_body, full_subject
from rankings.tables.addresses import AddressList, read_addresses
from rankings.tables.errors import BadFile
from rankings.views.community.access import render_refusal
from rankings.views.parameters import number_of, text_of
from rankings.views.public.entities import find_entity
from rankings.views.staff.access import StaffRequest, staff_required
from reviewsite.accounts.rules import is_allowed_address
from reviewsite.refusals import Refusal

PAGE_SIZE = 20
_FORM = "staff/mailings/form.html"
_senders_only = staff_required("rankings.send_invitations")


@_senders_only
@require_safe
def overview(request: StaffRequest) -> HttpResponse:
    query = text_of(request, "name")
    page = Paginator(personal_drives(), PAGE_SIZE).get_page(number_of(request, "page"))
    context = {
        "query": query,
        "found": search_entities(query).entities[:10] if query else [],
        "page": page,
        "rows": with_turnouts(page),
    }
    return render(request, "staff/mailings/overview.html", context)


@_senders_only
@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: StaffRequest, pk: int) -> HttpResponse:
    entity = find_entity(pk)
    form = MailingForm(request.POST.copy() if request.method == "POST" else None)
    context: dict[str, Any] = {"entity": entity, "form": form}
    try:
        check_may_send(request.user, entity)
    except Refusal as refusal:
        context |= {"obstacle": refusal}
        status = refusal.status if form.is_bound else 200
        return render(request, _FORM, context, status=status)
    if not form.is_bound or request.POST.get("step") == "change":
        return render(request, _FORM, context)
    try:
        return _take_step(request, entity, form, context)
    except Refusal as refusal:
        field = "addresses" if isinstance(refusal, BadFile) else refusal.field
        form.add_error(field, str(refusal))
        return render_refusal(request, _FORM, context, refusal)


@_senders_only
@require_http_methods(["GET", "HEAD", "POST"])
def end(request: StaffRequest, pk: int) -> HttpResponse:
    drive = get_object_or_404(personal_drives(), pk=pk)
    if request.method != "POST":
        return render(request, "staff/mailings/end.html", {"drive": drive, "entity": drive.entity})
    try:
        end_drive(drive=drive, by=request.user)
        messages.success(request, "The links no longer work, and the addresses are deleted.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("staff-mailings")


def _take_step(
    request: StaffRequest, entity: Entity, form: MailingForm, context: dict[str, Any]
) -> HttpResponse:
    step, text = request.POST.get("step"), request.POST.get("addresses", "")
    if step == "read":
        columns = columns_of(request.FILES.get("file"), text)
        if len(columns) > 1:
            columns["all of them"] = "\n".join(columns.values())
            choices = [(name, text, read_addresses(text)) for name, text in columns.items()]
            return render(request, "staff/mailings/choose.html", context | {"choices": choices})
        [text] = columns.values()
        form.data["addresses"] = text  # type: ignore[index]  # A browser forgets the file.
    found = context["found"] = read_addresses(text)
    if not form.is_valid():
        return render(request, _FORM, context, status=400)
    check_mailing(addresses=found.addresses, last_day=form.cleaned_data["last_day"])
    if step == "send":
        return _send(request, entity, form, found)
    context["outside"] = sum(not is_allowed_address(address) for address in found.addresses)
    return render(request, "staff/mailings/preview.html", context | _preview(entity, form))


def _preview(entity: Entity, form: MailingForm) -> dict[str, Any]:
    drive = Drive(entity=entity, expires_at=expiry_after(form.cleaned_data["last_day"]))
    mail = compose(
        Mailing(drive=drive, message=form.cleaned_data["message"]),
        link=f"{settings.SITE_URL}/invited/…",
        unsubscribe=f"{settings.SITE_URL}/unsubscribe/…",
        is_reminder=False,
    )
    return {
        "code": new_drive_code(),
        "subject": full_subject(mail["subject"]),
        "body": full_body(mail["body"]),
        "sender": settings.DEFAULT_FROM_EMAIL,
        "remind_at": reminder_time(drive.expires_at),
        "running": entity.drives.running().filter(kind=Drive.Kind.PERSONAL),
    }


def _send(
    request: StaffRequest, entity: Entity, form: MailingForm, found: AddressList
) -> HttpResponse:
    code = request.POST.get("code", "")
    if not TOKEN.fullmatch(code) or len(code) != len(new_drive_code()):
        raise BadRequest
    start_mailing(
        by=request.user,
        entity=entity,
        addresses=found.addresses,
        **{name: form.cleaned_data[name] for name in ("last_day", "purpose", "message")},
        code=code,
    )
    messages.success(request, f"The invitations to review {entity.name} are on their way.")
    return redirect("staff-mailings")


urlpatterns = [
    path("", overview, name="staff-mailings"),
    path("new/<id:pk>/", invite, name="staff-mailing-new"),
    path("<id:pk>/end/", end, name="staff-mailing-end"),
]
