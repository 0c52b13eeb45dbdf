"""Deciding claims and corrections, revoking representatives, and undoing their edits."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from rankings.forms.claims import VerdictForm
from rankings.forms.moderation import NO_BUTTON
from rankings.models import Claim, Entity
from rankings.queries.catalogue.corrections import corrections_for
from rankings.queries.representatives.claims import claims_for, edits_for
from rankings.queries.search.entities import all_matches, entities_in
from rankings.services.catalogue.corrections import decline_correction, make_correction
from rankings.services.catalogue.page_edits import put_back
from rankings.services.representatives.claims import decide_claim
from rankings.views.parameters import text_of
from rankings.views.staff.access import StaffRequest, staff_required
from reviewsite.refusals import Refusal

_ROWS = 25
_CLAIM_ACTIONS = {
    "approve": Claim.Status.APPROVED,
    "decline": Claim.Status.DECLINED,
    "revoke": Claim.Status.REVOKED,
}

moderators_only = staff_required("rankings.moderate_review")


@moderators_only
def claim(request: StaffRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(claims_for(request.user), pk=pk)

    def decide(action: str, reason: str, shown: object) -> str:
        if action not in _CLAIM_ACTIONS:
            raise Refusal(NO_BUTTON)
        status = _CLAIM_ACTIONS[action]
        decide_claim(claim=found, status=status, reason=reason, by=request.user)
        held = " Any replies of theirs now wait in the queue." if action == "revoke" else ""
        return f"{status.label} the claim to {found.entity}.{held}"

    back = "staff-representatives" if request.POST.get("action") == "revoke" else "staff-moderation"
    return _respond(request, {"claim": found}, decide, back=back)


@moderators_only
def correction(request: StaffRequest, pk: int) -> HttpResponse:
    found = corrections_for(request.user).filter(pk=pk).first()
    if found is None:
        messages.error(request, "That correction no longer waits for you.")
        return redirect("staff-moderation")

    def decide(action: str, reason: str, shown: Any) -> str:
        if action == "approve":
            shown = shown if found.fact else shown or ""
            make_correction(correction=found, shown=shown, reason=reason, by=request.user)
            return f"Corrected {found.entity}."
        if action == "decline":
            decline_correction(correction=found, reason=reason, by=request.user)
            return f"Declined the correction of {found.entity}."
        raise Refusal(NO_BUTTON)

    return _respond(request, {"correction": found}, decide, back="staff-moderation")


@moderators_only
def representatives(request: StaffRequest) -> HttpResponse:
    claims = claims_for(request.user).approved().order_by("entity__search_name", "pk")
    return _list(request, "representatives", claims)


@moderators_only
def edits(request: StaffRequest) -> HttpResponse:
    return _list(request, "edits", edits_for(request.user))


@moderators_only
def undo_edit(request: StaffRequest, pk: int) -> HttpResponse:
    edit = get_object_or_404(edits_for(request.user), pk=pk)
    if request.method == "POST":
        try:
            put_back(edit=edit, by=request.user)
            messages.success(request, f"Put back the {edit.field} of {edit.entity}.")
        except Refusal as refusal:
            messages.error(request, str(refusal))
    return redirect("staff-edits")


def _list(request: StaffRequest, name: str, rows: Any) -> HttpResponse:
    if query := text_of(request, "q"):
        rows = rows.filter(entity__in=entities_in(all_matches(query), Entity.objects.all()))
    page = Paginator(rows, _ROWS).get_page(request.GET.get("page"))
    context = {"page": page, "query": query, "parameters": {"q": query}}
    return render(request, f"staff/claims/{name}.html", context)


def _respond(
    request: StaffRequest, context: dict[str, Any], decide: Callable[..., str], *, back: str
) -> HttpResponse:
    """Carry out what was posted. If that is refused, show the one item with what was typed."""
    form, status = VerdictForm(request.POST), 200
    if request.method == "POST":
        try:
            if not form.is_valid():
                raise Refusal(str(next(iter(form.errors.values()))[0]))
            messages.success(request, decide(**form.cleaned_data))
            return redirect(back)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            status = refusal.status
    context["typed"] = request.POST.get("reason", "")
    return render(request, "staff/claims/one.html", context, status=status)
