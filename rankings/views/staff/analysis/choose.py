"""Choosing C: the advice, a preview of other values, and adopting, keeping or cancelling one."""

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from rankings.analyses.advice import analyse_advice, round_weight
from rankings.analyses.preview import Proposal, analyse_preview
from rankings.forms.analysis import AssessmentForm, ProposalForm, ReasonForm, TopForm
from rankings.models import Category
from rankings.queries.publishing.methodologies import methodology_history, timeline_of
from rankings.queries.publishing.years import first_open_year
from rankings.services.publishing.methodologies import (
    cancel_methodology,
    keep_prior_weight,
    set_methodology,
)
from rankings.views.staff.access import StaffRequest, staff_required
from rankings.views.staff.analysis.showing import (
    analyst_required,
    compare_as_asked,
    open_study,
    show_analysis,
    show_defaults,
)
from rankings.wording.phrases import exact
from reviewsite.refusals import Refusal

decider_required = staff_required("rankings.compare_methods", "rankings.add_methodology")


@analyst_required
def choose(request: StaffRequest, slug: str) -> HttpResponseBase:
    study, form = open_study(slug), TopForm(request.GET)
    live = compare_as_asked(study, form)
    analysis = analyse_advice(study, live) if live else None
    timeline = timeline_of(study.category)
    current = timeline.current.prior_weight
    recommended = analysis.data["recommended_prior_weight"] if analysis else None
    if recommended and recommended != current:
        recommended = round_weight(recommended)
    return show_analysis(
        request,
        "choose",
        analysis,
        form,
        category=study.category,
        current=exact(current),
        recommended=f"{recommended:g}" if recommended not in (None, current) else None,
        assessed=timeline.last_assessment(),
        assessment_form=AssessmentForm(),
        coming=timeline.next_prior_weight,
        scheduled=[
            (version, ReasonForm(auto_id=f"cancel-{version.pk}-%s"))
            for version in timeline.scheduled
        ],
    )


@require_POST
@decider_required
def keep(request: StaffRequest, slug: str) -> HttpResponseBase:
    category, form = get_object_or_404(Category, slug=slug), AssessmentForm(request.POST)
    if form.is_valid():
        kept = keep_prior_weight(category=category, by=request.user, **form.cleaned_data)
        recorded = f"Recorded: C = {exact(kept.prior_weight)} was assessed and kept"
        if coming := timeline_of(category).next_prior_weight:
            messages.warning(
                request,
                f"{recorded}, but only until {coming.from_label} begins. The change to"
                f" {exact(coming.prior_weight)} still stands, unless you cancel it.",
            )
        else:
            messages.success(request, f"{recorded}.")
    else:
        messages.error(request, f"Nothing was recorded. Note: {form.errors['note'][0]}")
    return redirect("staff-choose", slug)


@require_POST
@decider_required
def cancel(request: StaffRequest, slug: str, pk: int) -> HttpResponseBase:
    category = get_object_or_404(Category, slug=slug)
    version = get_object_or_404(methodology_history(category), pk=pk)
    reason = request.POST.get("reason", "")
    try:
        cancel_methodology(methodology=version, reason=reason, by=request.user)
    except Refusal as refusal:
        messages.error(request, f"Nothing was cancelled. {refusal}")
    else:
        messages.success(request, f"Cancelled: {version}.")
    return redirect("staff-choose", slug)


@analyst_required
def preview(request: StaffRequest, slug: str) -> HttpResponseBase:
    return _show_preview(request, slug, ReasonForm())


@require_POST
@decider_required
def adopt(request: StaffRequest, slug: str) -> HttpResponseBase:
    """The values come in the address, as they did for the preview."""
    category, reason = get_object_or_404(Category, slug=slug), ReasonForm(request.POST)
    _, proposal = _read_proposal(request, category)
    if proposal and not proposal.change:  # As after a second click on the button.
        messages.info(request, "Those values were already adopted.")
        return redirect("staff-choose", slug)
    if proposal and reason.is_valid():
        try:
            adopted = set_methodology(
                category=category,
                from_year=proposal.from_year,
                by=request.user,
                **reason.cleaned_data,
                **proposal.changes,
            )
        except Refusal as refusal:
            reason.add_error(None, str(refusal))
        else:
            messages.success(request, f"Adopted: {adopted}. No published edition has changed.")
            return redirect("staff-choose", slug)
    return _show_preview(request, slug, reason)


def _read_proposal(
    request: StaffRequest, category: Category
) -> tuple[ProposalForm, Proposal | None]:
    open_from = first_open_year(category)
    form = ProposalForm(request.GET, calendar=category.calendar, open_from=open_from)
    if not form.is_valid():
        return form, None
    changes = form.given()
    return form, Proposal(timeline_of(category), changes.pop("from_year", open_from), changes)


def _show_preview(request: StaffRequest, slug: str, reason: ReasonForm) -> HttpResponseBase:
    study = open_study(slug)
    form, proposal = _read_proposal(request, study.category)
    if proposal:
        old = proposal.old
        defaults = {"threshold": old.threshold, "half_life": old.half_life or "off"}
        show_defaults(form, prior_weight=old.prior_weight, **defaults)
    return show_analysis(
        request,
        "preview",
        analyse_preview(study, proposal) if proposal else None,
        form,
        category=study.category,
        proposal=proposal,
        reason=reason,
        this_year=study.calendar.current_year,
        page_path=reverse("staff-preview", args=[slug]),  # Also after a refused POST.
        status=400 if reason.errors or form.errors else 200,
    )
