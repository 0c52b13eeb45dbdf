"""What a signed-in visitor sends to staff, and how they leave."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.utils.translation import gettext_lazy as _

from rankings.models import Category, Report, Suggestion
from rankings.models.moderation import Reason
from rankings.tables.errors import BadValue
from rankings.tables.websites import parse_website
from reviewsite.accounts.models import User


class WebsiteField(forms.CharField):
    """Plain text, because a browser's own field refuses an address without a scheme."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, max_length=990, **options)

    def clean(self, value: Any) -> str:
        try:
            return parse_website(super().clean(value))
        except BadValue:
            raise forms.ValidationError(_("Give a web address, such as example.org.")) from None


def name_levels(form: forms.BaseForm, category: Category, *, label: object = "%s") -> None:
    """Give its `city` and `region` the category's words, and drop a level that has none."""
    for name, level in category.levels.items():
        form.fields[name].label = str(label) % level.label
    for name in category.unused_levels:
        del form.fields[name]


class ReportForm(forms.ModelForm[Report]):
    reason = forms.ChoiceField(label=_("What is wrong?"), choices=Reason, widget=forms.RadioSelect)

    class Meta:
        model = Report
        fields = ["reason", "note"]
        labels = {"note": _("Anything that would help us check (optional)")}
        widgets = {"note": forms.Textarea(attrs={"rows": 3})}


class SuggestionForm(forms.ModelForm[Suggestion]):
    website = WebsiteField(label=_("Website (optional)"))

    class Meta:
        model = Suggestion
        fields = ["name", "city", "region", "website"]

    def __init__(self, *args: Any, category: Category, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name_levels(self, category, label=_("%s (optional)"))


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        adapter = get_adapter()  # Through allauth, so that guesses here are limited too.
        if not adapter.reauthenticate(self.user, self.cleaned_data["password"]):
            raise adapter.validation_error("incorrect_password")
