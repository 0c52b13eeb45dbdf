from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404

from rankings.analyses.manipulation import analyse_manipulation
from rankings.forms.analysis import RulesForm, SearchForm
from rankings.queries.analysis.study import find_entities
from rankings.views.staff.access import StaffRequest
from rankings.views.staff.analysis.showing import (
    analyst_required,
    compare_as_asked,
    open_study,
    show_analysis,
)

_MOST_MATCHES = 12


@analyst_required
def manipulation(request: StaffRequest, slug: str) -> HttpResponseBase:
    study, form, search = open_study(slug), RulesForm(request.GET), SearchForm(request.GET)
    search.fields["q"].widget.attrs["form"] = "settings"
    category, entity, matches = study.category, None, None
    asked = search.given() if search.is_valid() else {}
    if "q" in asked:
        found = find_entities(category, asked["q"]).order_by("search_name", "pk")
        matches = list(found[: _MOST_MATCHES + 1])
        if len(matches) == 1:
            entity, matches = matches[0], None
    elif "entity" in asked:
        entity = get_object_or_404(category.entities, pk=asked["entity"])
    live = compare_as_asked(study, form)
    return show_analysis(
        request,
        "manipulation",
        analyse_manipulation(study, live, entity) if live else None,
        form,
        category=category,
        search=search,
        entity=entity,
        matches=matches and matches[:_MOST_MATCHES],
        has_more_matches=len(matches or []) > _MOST_MATCHES,
    )
