"""Claiming an entity, and withdrawing the claim."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rankings.forms.claims import ClaimForm
from rankings.queries.representatives.representatives import open_claim
from rankings.queries.reviews.listing import own_review
from rankings.services.representatives.claims import claim_entity, withdraw_claim
from rankings.views.community.access import MemberRequest, render_refusal
from rankings.views.public.entities import find_entity
from reviewsite.refusals import Refusal


@login_required
def claim(request: MemberRequest, pk: int) -> HttpResponse:
    entity, user = find_entity(pk), request.user
    if request.POST.get("then") == "withdraw":
        if withdraw_claim(user=user, entity=entity):
            messages.success(request, _("Your claim has ended."))
        return redirect(entity)
    form = ClaimForm(request.POST or None)
    context = {
        "form": form,
        "entity": entity,
        "claim": open_claim(user, entity),
        "own": own_review(user, entity),
    }
    if not form.is_valid():
        return render(request, "claims/claim.html", context)
    try:
        claim_entity(user=user, entity=entity, **form.cleaned_data)
    except Refusal as refusal:
        return render_refusal(request, "claims/claim.html", context, refusal)
    messages.success(request, _("Thank you. You will get a notice when a moderator decides."))
    return redirect(entity)
