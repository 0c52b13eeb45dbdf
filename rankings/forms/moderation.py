"""A moderator's choice in the queue."""

from typing import Any

from django import forms

from rankings.models.moderation import Reason

NO_BUTTON = "Nothing was decided. Use one of the buttons."

_LARGEST_ID = 2**63 - 1
_MOST_SELECTED = 500


class IdsField(forms.Field):
    """Ticked rows. One that has gone meanwhile is no error: another moderator was quicker."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        one = forms.IntegerField(min_value=1, max_value=_LARGEST_ID)
        if len(value or []) > _MOST_SELECTED:
            raise forms.ValidationError(f"Select at most {_MOST_SELECTED} at once.")
        return [one.clean(text) for text in value or []]


class DecisionForm(forms.Form):
    action = forms.CharField(required=False)
    reason = forms.ChoiceField(choices=Reason, required=False)
    selected = IdsField(error_messages={"required": "Tick at least one first."})
    # With a whole burst or campaign, the last of its reviews that the moderator was told of.
    last = forms.IntegerField(required=False, min_value=1, max_value=_LARGEST_ID)
    is_campaign = forms.BooleanField(required=False)
    of_replies = forms.BooleanField(required=False)
    shown = forms.CharField(required=False)  # The versions of the reviews, between spaces.

    def clean(self) -> None:
        answers = self.cleaned_data
        if answers.get("action", "").startswith("approve") and answers.get("reason"):
            raise forms.ValidationError(
                "You chose a reason for hiding, so nothing was approved or released."
                " Press Hide, or leave the reason empty."
            )
