"""The page on which staff type an entity's facts, a year at a time."""

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import reverse

from rankings.admin.base import add_refusal, staff_member
from rankings.admin.fact_value_forms import ValuesForm, YearForm
from rankings.models import Entity
from rankings.models.fact import UNDATED
from rankings.queries.catalogue.entity_facts import fact_records
from rankings.services.catalogue.fact_values import set_values
from rankings.wording.facts import fact_year
from rankings.wording.phrases import counted
from reviewsite.refusals import Refusal


def values_address(entity: Entity, **query: int) -> str:
    return reverse("admin:rankings_fact_values", args=[entity.pk], query=query)


def edit_values(request: HttpRequest, entity_id: int) -> HttpResponse:
    by = staff_member(request)
    if not by.has_perm("rankings.change_fact"):
        raise PermissionDenied
    entity = get_object_or_404(Entity.objects.select_related("category"), pk=entity_id)
    [records] = fact_records([entity])
    years = {UNDATED, *(year for record in records for year in record.by_year)}
    chooser = YearForm(request.GET or None)
    year = chooser.cleaned_data["year"] if chooser.is_valid() else max(years)

    form = ValuesForm(request.POST or None, records, year)
    if chooser.is_valid() and form.is_valid():
        try:
            changed = set_values(entity, form.edited, seen=form.seen, by=by)
        except Refusal as refusal:
            add_refusal(form, refusal)
        else:
            messages.success(request, f"Changed {counted(changed, 'value')}.")
            return HttpResponseRedirect(values_address(entity, year=year))
    calendar = entity.category.calendar
    labels = {each: fact_year(each, calendar) for each in sorted({year, *years}, reverse=True)}
    context = {
        **admin.site.each_context(request),
        "title": f"Facts of {entity}",
        "opts": entity._meta,
        "entity": entity,
        "year": year,
        "year_label": labels[year],
        "years": labels,
        "chooser": chooser if chooser.errors else YearForm(),
        "form": form,
    }
    return TemplateResponse(request, "admin/fact_values.html", context)
