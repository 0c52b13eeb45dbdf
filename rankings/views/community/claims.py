"""Claiming an entity, editing its page as a representative, and suggesting a correction."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rankings.forms.claims import ClaimForm, CorrectionForm, PageForm
from rankings.queries.representatives.representatives import open_claim, represents
from rankings.queries.reviews.listing import own_review
from rankings.services.catalogue.corrections import suggest_corrections
from rankings.services.catalogue.page_edits import edit_page
from rankings.services.representatives.claims import claim_entity, withdraw_claim
from rankings.views.community.access import MemberRequest, render_refusal
from rankings.views.public.entities import find_entity
from rankings.wording.markdown import description_html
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


@login_required
def edit(request: MemberRequest, pk: int) -> HttpResponse:
    entity = find_entity(pk)
    if not represents(request.user, entity):
        why = _("Only a representative of %(name)s can edit this page.")
        raise PermissionDenied(why % {"name": entity})
    initial = {"description": entity.description, "website": entity.website}
    form = PageForm(request.POST or None, initial=initial)
    context: dict[str, object] = {"form": form, "entity": entity}
    if not form.is_valid():
        return render(request, "claims/edit.html", context)
    if request.POST.get("then") == "preview":
        context["preview"] = description_html(form.cleaned_data["description"])
        return render(request, "claims/edit.html", context)
    try:
        edit_page(user=request.user, entity=entity, values=form.changes)
    except Refusal as refusal:
        return render_refusal(request, "claims/edit.html", context, refusal)
    messages.success(request, _("The page is saved."))
    return redirect(entity)


@login_required
def correct(request: MemberRequest, pk: int) -> HttpResponse:
    entity = find_entity(pk)
    form = CorrectionForm(request.POST or None, entity)
    context = {"form": form, "entity": entity}
    if not form.is_valid():
        return render(request, "claims/correct.html", context)
    try:
        suggest_corrections(user=request.user, entity=entity, corrections=form.corrections)
    except Refusal as refusal:
        return render_refusal(request, "claims/correct.html", context, refusal)
    messages.success(request, _("Thank you. You will get a notice when a moderator decides."))
    return redirect(entity)
