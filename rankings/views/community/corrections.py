"""Suggesting a correction to an entity's details."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rankings.forms.claims import CorrectionForm
from rankings.services.catalogue.corrections import suggest_corrections
from rankings.views.community.access import MemberRequest, render_refusal
from rankings.views.public.entities import find_entity
from reviewsite.refusals import Refusal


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
