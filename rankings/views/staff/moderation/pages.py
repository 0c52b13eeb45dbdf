"""The queue, and the lists from which its decisions are reversed."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render

from rankings.forms.moderation import DecisionForm
from rankings.models import Entity
from rankings.models.moderation import Reason
from rankings.queries.moderation import queue as moderation
from rankings.queries.moderation.as_shown import current_versions
from rankings.queries.publishing.years import current_waits
from rankings.views.staff.access import StaffRequest, staff_required
from rankings.views.staff.moderation.decisions import decide
from rankings.wording.campaigns import describe_campaigns
from reviewsite.refusals import Refusal

_ROWS = 50

moderators_only = staff_required("rankings.moderate_review")


@moderators_only
def queue(request: StaffRequest) -> HttpResponse:
    bursts = Paginator(moderation.bursts(), _ROWS).page(1)
    _note_versions(bursts)
    flagged = moderation.flagged_entities()
    return _respond(
        request,
        "queue",
        page=_page(request, moderation.reviews_to_judge()),
        waits=current_waits(),
        bursts=bursts,
        flagged=flagged,
        campaigns=describe_campaigns(moderation.campaign_reviews(*flagged[:_ROWS])),
        suggestions=Paginator(moderation.waiting_suggestions(), _ROWS).page(1),
    )


@moderators_only
def burst(request: StaffRequest, pk: int) -> HttpResponse:
    entity = get_object_or_404(Entity, pk=pk)
    page = _page(request, moderation.burst_reviews(pk))
    if summary := moderation.bursts().filter(entity=pk).first():
        _note_versions([summary])
    return _respond(request, "burst", entity=entity, page=page, burst=summary)


@moderators_only
def campaign(request: StaffRequest, pk: int) -> HttpResponse:
    entity = get_object_or_404(Entity, pk=pk)
    reviews = moderation.campaign_reviews(pk)
    page, campaigns = _page(request, reviews), describe_campaigns(reviews)
    return _respond(request, "campaign", entity=entity, page=page, campaigns=campaigns)


@moderators_only
def hidden(request: StaffRequest) -> HttpResponse:
    return _respond(request, "hidden", page=_page(request, moderation.hidden_reviews(request.user)))


@staff_required("rankings.moderate_review", "accounts.suspend_user")
def suspended(request: StaffRequest) -> HttpResponse:
    suspensions = moderation.suspensions_seen_by(request.user)
    return _respond(request, "suspended", page=_page(request, suspensions))


@moderators_only
def referred(request: StaffRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    return _respond(request, "referred", page=_page(request, moderation.referred_reviews()))


def _note_versions(bursts: Iterable[dict[str, Any]]) -> None:
    for each in bursts:
        each["shown"] = " ".join(
            current_versions(moderation.burst_reviews(each["entity"])).values()
        )


def _page(request: StaffRequest, rows: QuerySet[Any, Any]) -> Page[Any]:
    return Paginator(rows, _ROWS).get_page(request.GET.get("page"))


def _respond(request: StaffRequest, name: str, **context: Any) -> HttpResponse:
    """Show the page, or carry out what was posted from it. A refusal keeps the ticks."""
    status = 200
    if request.method == "POST":
        form = DecisionForm(request.POST)
        try:
            messages.success(request, decide(form, request.user))
            return HttpResponseRedirect(f"{request.path}?page={context['page'].number}")
        except Refusal as refusal:
            messages.error(request, str(refusal))
            status = refusal.status
            if form["shown"].data and not form["last"].data:
                context["ticked"] = form.cleaned_data.get("selected")
    else:
        context["tick"] = request.GET.get("tick")
    context["reasons"] = Reason
    return render(request, f"staff/moderation/{name}.html", context, status=status)
