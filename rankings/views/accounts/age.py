"""The age check of every way to sign up."""

from datetime import date
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.generic import FormView

YOUNGEST = 13
_PLAUSIBLE_AGES = range(4, 121)
_TURNED_AWAY_COOKIE = "no_signup"
_TURNED_AWAY_SECONDS = 3600


def age_on(day: date, *, born: date) -> int:
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day))


class BirthDateForm(forms.Form):
    # Nothing here hints at the age that passes, and the date goes no further than this form.
    birth_date = forms.DateField(
        label=_("Date of birth"),
        help_text=_("We check it, and do not keep it."),
        widget=forms.DateInput(attrs={"type": "date", "autocomplete": "bday"}),
    )

    def clean_birth_date(self) -> None:
        age = age_on(timezone.localdate(), born=self.cleaned_data["birth_date"])
        if age not in _PLAUSIBLE_AGES:
            raise forms.ValidationError(_("Check the year."))
        if age < YOUNGEST:
            raise forms.ValidationError(_("You cannot sign up."), code="too_young")


class AgeCheck(FormView[Any]):
    """For a view of a `BirthDateForm`. Going back to give another date does not work."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if _TURNED_AWAY_COOKIE in request.COOKIES:
            return self.turn_away()
        return super().dispatch(request, *args, **kwargs)

    def form_invalid(self, form: forms.Form) -> HttpResponse:
        if not form.has_error("birth_date", "too_young"):
            return super().form_invalid(form)
        response = self.turn_away()
        response.set_cookie(_TURNED_AWAY_COOKIE, "1", max_age=_TURNED_AWAY_SECONDS, httponly=True)
        return response

    def turn_away(self) -> HttpResponse:
        return render(self.request, "account/too_young.html", {"youngest": YOUNGEST}, status=403)
