from datetime import date
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import filter_users_by_email
from django import forms
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal

YOUNGEST = 13
_PLAUSIBLE_AGES = range(4, 121)


def age_on(day: date, *, born: date) -> int:
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day))


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    display_name = User._meta.get_field("display_name").formfield(
        validators=User._meta.get_field("display_name").validators,
        widget=forms.TextInput(attrs={"autocomplete": "nickname"}),
    )
    # Nothing here hints at the age that passes, and the date goes no further than this form.
    birth_date = forms.DateField(
        label=_("Date of birth"),
        help_text=_("We check it, and do not keep it."),
        widget=forms.DateInput(attrs={"type": "date", "autocomplete": "bday"}),
    )
    field_order = ["display_name", "email", "password1", "birth_date"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].help_text = _("For signing in. It is never shown.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")

    def clean_birth_date(self) -> None:
        age = age_on(timezone.localdate(), born=self.cleaned_data["birth_date"])
        if age not in _PLAUSIBLE_AGES:
            raise forms.ValidationError(_("Check the year."))
        if age < YOUNGEST:
            raise forms.ValidationError(_("You cannot sign up."), code="too_young")

    def validate_unique_email(self, value: str) -> str:
        if len(value) > 254:
            raise forms.ValidationError(_("An email address has at most 254 characters."))
        self.account_already_exists = bool(filter_users_by_email(value))
        return value

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        if not self.account_already_exists:
            try:
                return self.save(request), None
            except IntegrityError:  # The other click of a double click came first.
                self.account_already_exists = True
        email, password = self.cleaned_data["email"], self.cleaned_data["password1"]
        if settings.IS_PUBLIC:
            make_password(password)  # So that it takes as long as a new account does.
            return super().try_save(request)  # type: ignore[no-any-return]
        # With no mail to answer through, the owner of the address is simply signed in.
        user = get_adapter().authenticate(request, email=email, password=password)
        if user is None:
            raise Refusal(
                gettext(
                    "No account could be made with these details. If you may have signed up"
                    " before, sign in or reset your password."
                )
            )
        return user, None


class DisplayNameForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["display_name"]
