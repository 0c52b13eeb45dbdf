"""Hiding, restoring and deleting reviews."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.http import urlencode

from rankings.admin.actions import ActionAdmin, ActionForm, Confirmed
from rankings.admin.base import staff_member
from rankings.models import Review
from rankings.models.moderation import Reason
from rankings.models.review import ReviewQuerySet
from rankings.queries.moderation.as_shown import first_shown, version_of
from rankings.services.moderation.as_shown import decide_as_shown
from rankings.services.moderation.decisions import hide_reviews, restore_reviews
from rankings.services.moderation.suspensions import suspend_authors
from rankings.services.reviews.deletion import remove_reviews
from rankings.wording.moderation import suspended_authors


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
        return first_shown(selection, _shown(request))

    def carry_out(self, request: HttpRequest, selection: Any, act: Callable[[Any], str]) -> str:
        return decide_as_shown(selection, _shown(request), act)

    @Confirmed(
        "Hide",
        "A hidden review is neither shown nor counted, and its author is told why. Published"
        " editions stay as they are. You can restore it later.",
        permission="moderate",
        form=HidingReasonForm,
    )
    def hide(self, request: HttpRequest, selection: ReviewQuerySet, reason: Reason) -> str:
        hidden = hide_reviews(reviews=selection, reason=reason, by=staff_member(request))
        return f"Hid {self.counted(hidden)}."

    @Confirmed(
        "Restore",
        "Hidden and held reviews are shown and counted again.",
        permission="moderate",
    )
    def restore(self, request: HttpRequest, selection: ReviewQuerySet) -> str:
        restored = restore_reviews(reviews=selection, by=staff_member(request))
        return f"Restored {self.counted(restored)}."

    @Confirmed(
        "Suspend the authors",
        "They can no longer sign in. For a signed review, all of its author's signed reviews are"
        " hidden. For an anonymous review, only that one is. Superusers decide the rest.",
        permission="suspend",
        form=HidingReasonForm,
        destructive=True,
    )
    def suspend(self, request: HttpRequest, selection: ReviewQuerySet, reason: Reason) -> str:
        count = suspend_authors(reviews=selection, reason=reason, by=staff_member(request))
        return suspended_authors(count, of=selection.count())

    @Confirmed(
        "Delete",
        "They go for good, their authors are told why, and no import brings them back."
        " Published editions stay as they are. If in doubt, hide them instead.",
        permission="delete",
        form=HidingReasonForm,
        destructive=True,
    )
    def delete_selected(
        self, request: HttpRequest, selection: ReviewQuerySet, reason: Reason
    ) -> str:
        deleted = remove_reviews(reviews=selection, reason=reason, by=staff_member(request))
        return f"Deleted {self.counted(deleted)}."


def _shown(request: HttpRequest) -> list[str]:
    return " ".join((request.POST or request.GET).getlist("shown")).split()
