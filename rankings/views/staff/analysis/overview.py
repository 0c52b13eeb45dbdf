from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase
from django.shortcuts import redirect, render

from rankings.analyses.overview import Overview
from rankings.views.staff.access import StaffRequest, staff_required
from rankings.views.staff.analysis.showing import download

_OTHER_WORK = {
    "rankings.moderate_review": "staff-moderation",
    "rankings.add_import": "staff-imports",
}


@staff_required()
def overview(request: StaffRequest) -> HttpResponseBase:
    if not request.user.has_perm("rankings.compare_methods"):
        # This is the door to all staff pages, so it leads each person to those they may open.
        for permission, page in _OTHER_WORK.items():
            if request.user.has_perm(permission):
                return redirect(page)
        raise PermissionDenied
    overview = Overview()
    if request.GET.get("download"):
        return download(request, overview.as_table())
    return render(request, "staff/analysis/overview.html", {"overview": overview})
