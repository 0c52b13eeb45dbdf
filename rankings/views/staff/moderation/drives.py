"""Every drive beside its entity's other reviews, and a moderator's decisions about one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from rankings.forms.moderation import NO_BUTTON
from rankings.models import Drive
from rankings.models.moderation import Reason
from rankings.queries.invitations.drives import begun_drives, with_turnouts
from rankings.services.invitations.drives import approve_link, decline_link, end_drive, hide_drive
from rankings.views.parameters import number_of, query_string
from rankings.views.staff.access import StaffRequest
from rankings.views.staff.moderation.pages import moderators_only
from rankings.wording.phrases import counted
from reviewsite.refusals import Refusal

_ROWS = 50


@moderators_only
def drives(request: StaffRequest) -> HttpResponse:
    page = Paginator(begun_drives(request.user), _ROWS).get_page(number_of(request, "page"))
    context = {"page": page, "drives": with_turnouts(page), "reasons": Reason}
    return render(request, "staff/moderation/drives.html", context)


@moderators_only
def decide(request: StaffRequest, pk: int) -> HttpResponse:
    """A GET only leads back: it is where signing in ends, if the session had run out."""
    drive = get_object_or_404(Drive, pk=pk)
    if request.method == "POST":
        try:
            messages.success(request, _decide(request, drive))
        except Refusal as refusal:
            messages.error(request, str(refusal))
    if page := number_of(request, "page"):
        return redirect(reverse("staff-drives") + query_string({"page": page}))
    return redirect("staff-moderation")


def _decide(request: StaffRequest, drive: Drive) -> str:
    reason, by = request.POST.get("reason", ""), request.user
    match request.POST.get("action"):
        case "approve":
            approve_link(drive=drive, by=by)
            return "Approved the link. It works from now on."
        case "decline":
            decline_link(drive=drive, reason=reason, by=by)
            return "Declined the link."
        case "end":
            end_drive(drive=drive, by=by)
            return "Ended the drive. Its reviews stay."
        case "hide":
            count = hide_drive(drive=drive, reason=reason, by=by)
            return f"Ended the drive, and hid {counted(count, 'review')}."
    raise Refusal(NO_BUTTON)
