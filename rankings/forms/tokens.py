from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from reviewsite.accounts.models import User


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=60, help_text=_("What you will use it for. Only you see this.")
    )
    days = forms.TypedChoiceField(
        label=_("Expires after"),
        coerce=int,
        initial=30,
        choices=[(7, _("7 days")), (30, _("30 days")), (90, _("90 days")), (365, _("A year"))],
    )
    for_staff = forms.BooleanField(
        label=_("Let it use my staff permissions"),
        required=False,
        help_text=_("To add and update entities, or to read the comparison of methods."),
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not user.is_staff:
            del self.fields["for_staff"]
