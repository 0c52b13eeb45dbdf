"""Writing a review."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rankings.models import Review

RATING_WORDS = {1: _("Terrible"), 2: _("Poor"), 3: _("Average"), 4: _("Good"), 5: _("Excellent")}


class StarInput(forms.RadioSelect):
    template_name = "reviews/star_input.html"


class LinesField(forms.CharField):
    """A browser counts a line break as one character, and then sends two."""

    def to_python(self, value: Any) -> str | None:
        return super().to_python(value and str(value).replace("\r\n", "\n"))


class ReviewForm(forms.Form):
    """Its cleaned data are the content that `save_review` takes."""

    rating = forms.TypedChoiceField(
        label=_("Your rating"),
        choices=list(RATING_WORDS.items()),
        coerce=int,
        widget=StarInput,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose 1 to 5 stars.")),
    )
    title = forms.CharField(
        label=_("Title (optional)"),
        max_length=Review._meta.get_field("title").max_length,
        required=False,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )
    text = LinesField(
        label=_("Your review (optional)"),
        max_length=Review._meta.get_field("text").max_length,
        required=False,
        widget=forms.Textarea({"dir": "auto", "rows": 7}),
        help_text=_("What would you have wanted to know? Leave out other people’s names."),
    )
    relation = forms.ChoiceField(
        label=_("How do you know it?"),
        choices=[("", _("I’d rather not say")), *Review.Relation.choices],
        required=False,
    )
    anonymous = forms.BooleanField(
        label=_("Post anonymously"),
        required=False,
        help_text=_("Readers see “Anonymous”, and nothing public links the review to you."),
    )
