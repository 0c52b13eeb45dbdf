"""Hiding, restoring and deleting reviews."""

from django import forms
from django.http import HttpRequest

from rankings.admin.actions import ActionAdmin, ActionForm, Confirmed
from rankings.admin.base import staff_member
from rankings.models import Review
from rankings.models.moderation import Reason
from rankings.models.review import ReviewQuerySet
from rankings.reports.wording import counted
from rankings.services.accounts import suspend_authors
from rankings.services.deletion import remove_reviews
from rankings.services.moderation import hide_reviews, restore_reviews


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
        "Hidden and held reviews are shown and counted again, but for a suspended account's.",
        permission="moderate",
    )
    def restore(self, request: HttpRequest, selection: ReviewQuerySet) -> str:
        restored = restore_reviews(reviews=selection, by=staff_member(request))
        return f"Restored {self.counted(restored)}."

    @Confirmed(
        "Suspend the authors",
        "They can no longer sign in, and all their reviews are hidden.",
        permission="suspend",
        form=HidingReasonForm,
        destructive=True,
    )
    def suspend(self, request: HttpRequest, selection: ReviewQuerySet, reason: Reason) -> str:
        count = suspend_authors(reviews=selection, reason=reason, by=staff_member(request))
        return f"Suspended {counted(count, 'account')}."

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
