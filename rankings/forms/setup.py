"""What a new site asks its owner."""

from django import forms
from django.contrib.auth.password_validation import validate_password

from rankings.models import SiteProfile
from reviewsite.accounts.models import User


class OwnerForm(forms.Form):
    display_name = User._meta.get_field("display_name").formfield(
        label="Your name",
        help_text="Your colleagues see it in the staff log, and readers on reviews that you sign.",
        validators=User._meta.get_field("display_name").validators,
        widget=forms.TextInput({"autocomplete": "name", "autofocus": True}),
    )
    email = forms.EmailField(
        label="Email address",
        max_length=254,
        help_text="For signing in. It is never shown.",
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    password = forms.CharField(
        strip=False,
        validators=[validate_password],
        help_text="At least 8 characters, and not a common password.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    # A new site may have no mail server, through which to reset a mistyped one.
    password_again = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def clean_password_again(self) -> None:
        again = self.cleaned_data["password_again"]
        if self.cleaned_data.get("password", again) != again:
            raise forms.ValidationError("The two passwords differ. Type them again.")


class SiteNameForm(forms.ModelForm[SiteProfile]):
    class Meta:
        model = SiteProfile
        fields = ["name", "tagline", "contact"]
        labels = {"name": "The site’s name", "contact": "Contact address (optional)"}
        help_texts = {"name": "It heads every page and mail. For example: Course Guide"}
        widgets = {"name": forms.TextInput({"autofocus": True})}
