"""The queue, and the lists from which its decisions are reversed."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render

from rankings.forms.moderation import DecisionForm
from rankings.models import Entity, Job
from rankings.models.moderation import Reason
from rankings.models.review import ReviewQuerySet
from rankings.queries.catalogue.corrections import corrections_for
from rankings.queries.invitations.drives import waiting_links
from rankings.queries.moderation import queue as moderation
from rankings.queries.moderation.as_shown import current_versions
from rankings.queries.moderation.replies import hidden_replies, replies_to_judge, shown_replies
from rankings.queries.publishing.years import current_waits
from rankings.queries.representatives.claims import claims_for
from rankings.queries.representatives.representatives import barred_for
from rankings.views.parameters import number_of
from rankings.views.staff.access import StaffRequest, staff_required
from rankings.views.staff.moderation.decisions import decide
from rankings.wording.campaigns import describe_effects
from reviewsite.refusals import Refusal

_ROWS = 50

moderators_only = staff_required("rankings.moderate_review")


@moderators_only
def queue(request: StaffRequest) -> HttpResponse:
    barred = barred_for(request.user)
    return _respond(
        request,
        "queue",
        page=_page(request, moderation.reviews_to_judge().exclude(entity__in=barred)),
        replies=Paginator(replies_to_judge(request.user), _ROWS).page(1),
        waits=current_waits(),
        bursts=_bursts(~Q(entity__in=barred)),
        campaigns=_campaigns(~Q(entity__in=barred)),
        claims=Paginator(claims_for(request.user).waiting(), _ROWS).page(1),
        corrections=Paginator(corrections_for(request.user), _ROWS).page(1),
        links=Paginator(waiting_links(request.user), _ROWS).page(1),
        suggestions=Paginator(moderation.waiting_suggestions(), _ROWS).page(1),
    )


@moderators_only
def burst(request: StaffRequest, pk: int) -> HttpResponse:
    entity = _entity(request, pk)
    page = _page(request, moderation.burst_reviews(pk))
    return _respond(request, "group", entity=entity, page=page, groups=_bursts(Q(entity=pk)))


@moderators_only
def campaign(request: StaffRequest, pk: int) -> HttpResponse:
    entity = _entity(request, pk)
    page, groups = _page(request, moderation.campaign_reviews(pk)), _campaigns(Q(entity=pk))
    return _respond(request, "group", entity=entity, page=page, groups=groups, is_flagged=True)


@moderators_only
def hidden(request: StaffRequest) -> HttpResponse:
    return _respond(request, "hidden", page=_page(request, moderation.hidden_reviews(request.user)))


@moderators_only
def replies_shown(request: StaffRequest) -> HttpResponse:
    replies = shown_replies(request.user)
    if review := number_of(request, "review"):
        replies = replies.filter(review=review)
    return _respond(request, "shown_replies", page=_page(request, replies))


@moderators_only
def replies_hidden(request: StaffRequest) -> HttpResponse:
    page = _page(request, hidden_replies(request.user))
    return _respond(request, "hidden", page=page, of_replies=True)


@staff_required("rankings.moderate_review", "accounts.suspend_user")
def suspended(request: StaffRequest) -> HttpResponse:
    suspensions = moderation.suspensions_seen_by(request.user)
    return _respond(request, "suspended", page=_page(request, suspensions))


@moderators_only
def referred(request: StaffRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    return _respond(request, "referred", page=_page(request, moderation.referred_reviews()))


def _entity(request: StaffRequest, pk: int) -> Entity:
    return get_object_or_404(Entity.objects.exclude(pk__in=barred_for(request.user)), pk=pk)


def _bursts(only: Q) -> Page[Any]:
    return _with_versions(moderation.bursts().filter(only), moderation.burst_reviews)


def _campaigns(only: Q) -> Page[Any]:
    groups = _with_versions(moderation.campaigns().filter(only), moderation.campaign_reviews)
    effects = describe_effects([group["entity"] for group in groups])
    for group in groups:
        group["effect"] = effects.get(group["entity"])
    return groups


def _with_versions(
    groups: QuerySet[Any, Any], reviews_of: Callable[[int], ReviewQuerySet]
) -> Page[Any]:
    """The oldest bursts or campaigns, each with the versions that its form sends back."""
    oldest = Paginator(groups, _ROWS).page(1)
    for group in oldest:
        group["shown"] = " ".join(current_versions(reviews_of(group["entity"])).values())
    return oldest


def _page(request: StaffRequest, rows: QuerySet[Any, Any]) -> Page[Any]:
    return Paginator(rows, _ROWS).get_page(request.GET.get("page"))


def _respond(request: StaffRequest, name: str, **context: Any) -> HttpResponse:
    """Show the page, or carry out what was posted from it."""
    status = 200
    if request.method == "POST":
        form = DecisionForm(request.POST)
        try:
            back = f"{request.path}?page={context['page'].number}"
            done = decide(form, request.user, back=back)
            if isinstance(done, Job):
                return redirect("admin:long_actions")
            messages.success(request, done)
            return HttpResponseRedirect(back)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            status = refusal.status
            _keep_answers(form, context)
    else:
        context["tick"] = request.GET.get("tick")
    context["reasons"] = Reason
    return render(request, f"staff/moderation/{name}.html", context, status=status)


def _keep_answers(form: DecisionForm, context: dict[str, Any]) -> None:
    """Put the ticks and the reason back into the refused form, and into no other on the page."""
    selected, reason = form.cleaned_data.get("selected", []), form["reason"].data
    if form["last"].data:
        kind = "campaigns" if form["is_campaign"].data else "bursts"
        for group in context.get("groups") or context.get(kind, []):
            group["reason"] = reason if group["entity"] in selected else ""
    elif form["of_replies"].data:
        context |= {"ticked_replies": selected, "reason_for_replies": reason}
    elif form["shown"].data:
        context |= {"ticked": selected, "reason": reason}
