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


class ReviewForm(forms.ModelForm[Review]):
    """Its cleaned data are the content that `save_review` takes."""

    rating = forms.TypedChoiceField(
        label=_("Your rating"),
        choices=list(RATING_WORDS.items()),
        coerce=int,
        widget=StarInput,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose 1 to 5 stars.")),
    )
    relation = forms.ChoiceField(
        label=_("How do you know it?"),
        choices=[("", _("I’d rather not say")), *Review.Relation.choices],
        required=False,
    )

    class Meta:
        model = Review
        fields = Review.CONTENT
        field_classes = {"text": LinesField}
        labels = {
            "title": _("Title (optional)"),
            "text": _("Your review (optional)"),
            "anonymous": _("Post anonymously"),
        }
        help_texts = {
            "text": _("What would you have wanted to know? Leave out other people’s names."),
            "anonymous": _("Readers see “Anonymous”, and nothing public links the review to you."),
        }
        widgets = {
            "title": forms.TextInput({"dir": "auto", "autocomplete": "off"}),
            "text": forms.Textarea({"dir": "auto", "rows": 7}),
        }

    def _post_clean(self) -> None:
        """Skip the model's checks, which ask the database: this form must show while it is down."""
