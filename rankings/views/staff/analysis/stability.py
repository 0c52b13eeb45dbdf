from django.http import HttpResponseBase

from rankings.analyses.stability import report_stability
from rankings.forms.analysis import StabilityForm
from rankings.views.staff.access import StaffRequest
from rankings.views.staff.analysis.showing import (
    analyst_required,
    compare_as_asked,
    open_study,
    show_report,
)


@analyst_required
def stability(request: StaffRequest, slug: str) -> HttpResponseBase:
    study, form = open_study(slug), StabilityForm(request.GET)
    live = compare_as_asked(study, form)
    report = report_stability(study, live) if live else None
    return show_report(request, "stability", report, form, category=study.category)
