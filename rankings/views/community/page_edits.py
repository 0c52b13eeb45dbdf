"""A representative edits their entity's description and website."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rankings.forms.claims import PageForm
from rankings.queries.representatives.representatives import represents
from rankings.services.catalogue.page_edits import edit_page
from rankings.views.community.access import MemberRequest, render_refusal
from rankings.views.public.entities import find_entity
from rankings.wording.markdown import description_html
from reviewsite.refusals import Refusal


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
