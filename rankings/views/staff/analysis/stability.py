from django.http import HttpResponseBase

from rankings.analyses.stability import analyse_stability
from rankings.forms.analysis import StabilityForm
from rankings.views.staff.access import StaffRequest
from rankings.views.staff.analysis.showing import (
    analyst_required,
    compare_as_asked,
    open_study,
    show_analysis,
)


@analyst_required
def stability(request: StaffRequest, slug: str) -> HttpResponseBase:
    study, form = open_study(slug), StabilityForm(request.GET)
    live = compare_as_asked(study, form)
    analysis = analyse_stability(study, live) if live else None
    return show_analysis(request, "stability", analysis, form, category=study.category)
