"""A category's lists, and one of them under both methods."""

from dataclasses import replace

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, render

from rankings.analyses.lists.methods import analyse_methods
from rankings.forms.analysis import RulesForm
from rankings.models import Category, RankedList
from rankings.queries.publishing.list_inputs import Terms
from rankings.queries.publishing.methodologies import timeline_of
from rankings.queries.publishing.years import PastYears
from rankings.views.staff.access import StaffRequest
from rankings.views.staff.analysis.showing import analyst_required, show_analysis, show_defaults


def open_list(slug: str, list_slug: str) -> RankedList:
    lists = RankedList.objects.select_related("category")
    return get_object_or_404(lists, category__slug=slug, slug=list_slug)


@analyst_required
def lists(request: StaffRequest, slug: str) -> HttpResponseBase:
    category = get_object_or_404(Category, slug=slug)
    rows = [(each, timeline_of(each), PastYears(each)) for each in category.lists.all()]
    return render(request, "staff/analysis/lists.html", {"category": category, "lists": rows})


@analyst_required
def compare_methods(request: StaffRequest, slug: str, list_slug: str) -> HttpResponseBase:
    ranked_list, form = open_list(slug, list_slug), RulesForm(request.GET)
    category, terms = ranked_list.category, Terms.of(timeline_of(ranked_list).current)
    rules, analysis = timeline_of(category).current.rules, None
    if form.is_valid():
        given = form.given()
        top = given.pop("top", None)
        analysis = analyse_methods(category, terms, replace(rules, **given), top=top)
    show_defaults(
        form,
        prior_weight=rules.prior_weight,
        prior_mean=rules.prior_mean or "average",
        threshold=rules.threshold,
        top=analysis.data.get("top", "") if analysis else "",
    )
    context = {"category": category, "ranked_list": ranked_list, "terms": terms}
    return show_analysis(request, "list_methods", analysis, form, **context)
