"""Asking for a shared link."""

from datetime import date, timedelta

from django import forms
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from rankings.models import Drive
from rankings.models.drive import LONGEST_DAYS, SHARED_USES


def _in_a_month() -> date:
    return timezone.localdate() + timedelta(days=30)


class SharedLinkForm(forms.Form):
    purpose = Drive._meta.get_field("purpose").formfield(
        label=_("Where will you share it?"),
        help_text=_("Such as “Newsletter to all parents”. Readers never see this."),
    )
    most_uses = forms.IntegerField(
        label=_("How many people may use it?"),
        min_value=SHARED_USES[0],
        max_value=SHARED_USES[-1],
        initial=100,
        help_text=_("After that, people can still write an ordinary review."),
    )
    last_day = forms.DateField(
        label=_("Last day"),
        initial=_in_a_month,
        widget=forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d"),
        help_text=format_lazy(_("At most {days} days from now."), days=LONGEST_DAYS),
    )
