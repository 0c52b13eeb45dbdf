"""Whom to invite by mail, and with what words."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from rankings.models import Drive, Mailing
from rankings.services.invitations.mailings import (
    FEWEST_ADDRESSES,
    FEWEST_DAYS,
    MOST_ADDRESSES,
    MOST_DAYS,
)
from rankings.tables.address_columns import find_address_columns
from rankings.tables.errors import BadFile
from rankings.tables.scratch import scratch_file

MOST_MEGABYTES = 10
_USUAL_DAYS = 21


def _day(days_ahead: int) -> date:
    return timezone.localdate() + timedelta(days=days_ahead)


class MailingForm(forms.ModelForm[Mailing]):
    purpose = Drive._meta.get_field("purpose").formfield(
        label="Who is on the list?",
        help_text="For staff alone. For example: Students of the autumn term",
    )
    file = forms.FileField(
        label="Upload the list",
        required=False,
        help_text=f"CSV, text, xlsx, xls or ods, of up to {MOST_MEGABYTES} MB. "
        "It needs no header, and its other columns are not kept.",
    )
    addresses = forms.CharField(
        label="Or paste it",
        required=False,
        strip=False,  # So that lines keep their numbers.
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
        help_text=f"From {FEWEST_ADDRESSES} to {MOST_ADDRESSES:,} addresses, on lines of their own"
        " or parted by commas or semicolons. A file that you upload replaces these.",
    )
    last_day = forms.DateField(
        label="The links work until",
        initial=lambda: _day(_USUAL_DAYS),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        help_text=f"From {FEWEST_DAYS} to {MOST_DAYS} days ahead. The addresses are then deleted.",
    )
    field_order = ["purpose", "file", "addresses", "last_day", "message"]

    class Meta:
        model = Mailing
        fields = ["message"]
        labels = {"message": "A short message (optional)"}
        widgets = {"message": forms.Textarea({"rows": 3})}
        help_texts = {"message": "Plain text of up to 500 characters, for both mails."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["last_day"].widget.attrs |= {"min": _day(FEWEST_DAYS), "max": _day(MOST_DAYS)}


def columns_of(file: UploadedFile | None, pasted: str) -> dict[str, str]:
    """Pasted rows of a spreadsheet are read as a file's are."""
    if file and (file.size or 0) > MOST_MEGABYTES * 10**6:
        raise BadFile(f"The file is over {MOST_MEGABYTES} MB. Save the addresses alone.")
    with scratch_file(file.chunks() if file else [pasted.encode()]) as document:
        columns = find_address_columns(document)
    if not columns:
        raise BadFile(f"{'The file' if file else 'The list'} holds no email address.")
    return columns
