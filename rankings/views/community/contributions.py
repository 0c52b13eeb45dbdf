"""Reporting a review or a reply, and suggesting a missing entity."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from rankings.forms.community import ReportForm, SuggestionForm
from rankings.models import Category, Reply, Report, Review
from rankings.queries.search.duplicates import likely_duplicates
from rankings.services.catalogue.suggestions import suggest_entity
from rankings.services.moderation.reports import report_reply, report_review
from rankings.views.community.access import MemberRequest, kind_if_gone, render_refusal
from rankings.views.parameters import text_of
from reviewsite.refusals import Refusal


@login_required
@kind_if_gone
def report(request: MemberRequest, pk: int) -> HttpResponse:
    review = get_object_or_404(Review.objects.visible().select_related("entity"), pk=pk)
    send = partial(report_review, review=review)
    return _report(request, send, review, repeat=_("We already have your report of this review."))


@login_required
@kind_if_gone
def report_a_reply(request: MemberRequest, pk: int) -> HttpResponse:
    reply = get_object_or_404(Reply.objects.visible().select_related("review__entity"), review=pk)
    send, repeat = (
        partial(report_reply, reply=reply),
        _("We already have your report of this reply."),
    )
    return _report(request, send, reply.review, repeat=repeat, reply=reply)


def _report(
    request: MemberRequest,
    send: Callable[..., tuple[Report, bool]],
    review: Review,
    *,
    repeat: str,
    reply: Reply | None = None,
) -> HttpResponse:
    form = ReportForm(request.POST or None)
    context = {"form": form, "review": review, "reply": reply}
    if not form.is_valid():
        return render(request, "community/report.html", context)
    try:
        is_new = send(user=request.user, **form.cleaned_data)[1]
    except Refusal as refusal:
        return render_refusal(request, "community/report.html", context, refusal)
    if is_new:
        messages.success(request, _("Thank you. You will get a notice when a moderator decides."))
    else:
        messages.info(request, repeat)
    return redirect(review.entity)


@login_required
def suggest(request: MemberRequest, slug: str) -> HttpResponse:
    category = get_object_or_404(Category, slug=slug)
    searched = text_of(request, "name")
    form = SuggestionForm(request.POST or None, initial={"name": searched}, category=category)
    context = {"form": form, "category": category, "checked": request.POST.get("checked")}
    if not form.is_bound and (duplicates := likely_duplicates(category, name=searched)):
        context |= {"duplicates": duplicates, "checked": searched}
    if not form.is_valid():
        return render(request, "community/suggest.html", context)
    typed = form.cleaned_data
    if typed["name"] != context["checked"]:
        place = " ".join(typed[name] for name in category.levels)
        if duplicates := likely_duplicates(category, name=typed["name"], place=place):
            context |= {"duplicates": duplicates, "checked": typed["name"]}
            return render(request, "community/suggest.html", context)
    try:
        suggest_entity(user=request.user, category=category, **typed)
    except Refusal as refusal:
        return render_refusal(request, "community/suggest.html", context, refusal)
    messages.success(request, _("Thank you. You will get a notice when a moderator decides."))
    return redirect(category)
