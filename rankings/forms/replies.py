"""A representative's reply."""

from django import forms
from django.utils.translation import gettext_lazy as _

from rankings.models import Reply


class ReplyForm(forms.Form):
    # The service checks its length, after the browser's two-character line ends have become one.
    text = forms.CharField(
        label=_("Your reply"),
        help_text=_(
            "Plain text, in public. Do not guess who wrote the review, or give anyone’s details."
        ),
        widget=forms.Textarea(
            {"rows": 8, "dir": "auto", "maxlength": Reply._meta.get_field("text").max_length}
        ),
        error_messages={"required": _("Write the reply first.")},
    )
    # What the page showed: see `save_reply`.
    version = forms.IntegerField(widget=forms.HiddenInput, required=False)
    answered = forms.CharField(widget=forms.HiddenInput, required=False, max_length=16)
