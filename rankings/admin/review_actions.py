"""Hiding, restoring and deleting reviews."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.http import urlencode

from rankings.admin.actions import ActionAdmin, ActionForm, Confirmed
from rankings.admin.base import staff_member
from rankings.long_actions.moderation import (
    DeleteReviews,
    HideReviews,
    RestoreReviews,
    SuspendAuthors,
)
from rankings.models import Review
from rankings.models.moderation import Reason
from rankings.queries.moderation.as_shown import first_shown, version_of


class HidingReasonForm(ActionForm):
    reason = forms.TypedChoiceField(choices=Reason, coerce=Reason, widget=forms.RadioSelect)


class ReviewActions(ActionAdmin[Review]):
    actions = ["hide", "restore", "suspend", "delete_selected"]

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return staff_member(request).has_perm("rankings.moderate_review")

    def has_suspend_permission(self, request: HttpRequest) -> bool:
        return staff_member(request).has_perm("accounts.suspend_user")

    def actions_for(self, obj: Review) -> list[str]:
        applies = {
            "hide": obj.status != Review.Status.HIDDEN,
            "restore": obj.status != Review.Status.VISIBLE,
            "suspend": not obj.is_imported,
        }
        return [name for name in applies if applies[name]]

    def get_links(self, request: HttpRequest, obj: Review) -> list[tuple[str, str]]:
        shown = urlencode({"shown": version_of(obj)})
        return [(label, f"{link}?{shown}") for label, link in super().get_links(request, obj)]

    def versions_shown(self, request: HttpRequest, selection: Any) -> list[str]:
        # A review is read in the list or on its own page, before the confirmation opens.
        return first_shown(selection, self.versions_sent(request))

    hide = Confirmed(
        "Hide",
        "A hidden review is neither shown nor counted, and its author is told why. Published"
        " editions stay as they are. You can restore it later.",
        permission="moderate",
        form=HidingReasonForm,
    ).starting(HideReviews)

    restore = Confirmed(
        "Restore",
        "Hidden and held reviews are shown and counted again.",
        permission="moderate",
    ).starting(RestoreReviews)

    suspend = Confirmed(
        "Suspend the authors",
        "They can no longer sign in. For a signed review, all of its author's signed reviews are"
        " hidden. For an anonymous review, only that one is. Superusers decide the rest.",
        permission="suspend",
        form=HidingReasonForm,
        destructive=True,
    ).starting(SuspendAuthors)

    delete_selected = Confirmed(
        "Delete",
        "They go for good, their authors are told why, and no import brings them back."
        " Published editions stay as they are. If in doubt, hide them instead.",
        permission="delete",
        form=HidingReasonForm,
        destructive=True,
    ).starting(DeleteReviews)
