from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url
from django import forms
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rankings.queries.site.profile import site_profile
from rankings.services.people.reserved_names import is_reserved
from rankings.services.people.sign_up_drafts import drop_from_account
from rankings.services.people.who_may_post import who_may_join
from rankings.views.accounts.age import BirthDateForm
from rankings.views.accounts.first_review import drop_unless_repeated, give_to_new_account
from rankings.views.accounts.pending_sign_up import PendingSignUp, remember_sign_up
from reviewsite.accounts.models import User
from reviewsite.accounts.rules import is_allowed_address
from reviewsite.refusals import Refusal

_PASSWORD_HELP = _("At least 8 characters, and not a common password.")


def _check_domain(address: str) -> None:
    if not is_allowed_address(address):
        raise forms.ValidationError(who_may_join())
    # Most servers deliver jo+1@ and jo+2@ to jo@, who could then review as often as they like.
    if settings.EMAIL_DOMAINS and "+" in address:
        raise forms.ValidationError(_("Give your address without the + and the tag after it."))


class DisplayNameForm(forms.Form):
    display_name = User._meta.get_field("display_name").formfield(
        validators=User._meta.get_field("display_name").validators,
        widget=forms.TextInput(attrs={"autocomplete": "nickname"}),
    )

    def clean_display_name(self) -> str:
        """A reserved name can be kept, and a superuser can give one in the admin."""
        name: str = self.cleaned_data["display_name"]
        if "display_name" in self.changed_data and is_reserved(name, site_name=site_profile().name):
            raise forms.ValidationError(
                _(
                    "Readers could take this name for the site, its staff or an anonymous review."
                    " Choose another. You can post any review anonymously."
                )
            )
        return name


class NewcomerForm(DisplayNameForm, BirthDateForm):
    field_order = ["display_name"]


class AddressForm(forms.Form):
    email = forms.EmailField(
        label=_("Email address"),
        max_length=254,
        widget=forms.EmailInput(attrs={"autocomplete": "email"}),
    )


class SignupForm(NewcomerForm, allauth.SignupForm):  # type: ignore[misc]
    field_order = ["display_name", "email", "password1", "birth_date"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].help_text = _("For signing in. It is never shown.")
        self.fields["password1"].help_text = _PASSWORD_HELP

    def validate_unique_email(self, value: str) -> str:
        if len(value) > 254:
            raise forms.ValidationError(_("An email address has at most 254 characters."))
        _check_domain(value)
        self.account_already_exists = User.objects.filter(email=value).exists()
        return value

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        email, password = self.cleaned_data["email"], self.cleaned_data["password1"]
        if not self.account_already_exists:
            try:
                new_user = self.save(request)
            except IntegrityError:  # The other click of a double click came first.
                self.account_already_exists = True
            else:
                self._remember(request, new_user.password)
                if settings.IS_PUBLIC:
                    give_to_new_account(request, new_user)
                return new_user, None
        if settings.IS_PUBLIC:
            # Hashed for a verified address too, so that it takes as long as a new one does.
            self._remember(request, make_password(password))
            if (holder := User.objects.get(email=email)).has_verified_email():
                return super().try_save(request)  # type: ignore[no-any-return]
            drop_unless_repeated(request, holder)
            holder.send_verification_link(request)
            return None, get_adapter().respond_email_verification_sent(request, None)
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

    def _remember(self, request: HttpRequest, password_hash: str) -> None:
        if settings.IS_PUBLIC:
            email, name = self.cleaned_data["email"], self.cleaned_data["display_name"]
            sign_up = PendingSignUp(email, name, password_hash, get_next_redirect_url(request))
            remember_sign_up(request, sign_up)


class FinishSignUpForm(DisplayNameForm, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    """Asks for the name and password again, since someone else may have chosen the stored ones."""

    field_order = ["display_name"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["display_name"] = self.user.display_name
        self.fields["password1"].label = _("Password")
        self.fields["password1"].help_text = _PASSWORD_HELP
        self.fields["password2"].label = _("Password again")

    def sign_up(self) -> PendingSignUp:
        name, password = self.cleaned_data["display_name"], self.cleaned_data["password1"]
        return PendingSignUp(self.user.email, name, make_password(password))


class ChangeAddressForm(allauth.AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        email: str = super().clean_email()
        if not self.user.is_staff:
            _check_domain(email)
        return email


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        # allauth would also mail a link to an address that an account has only asked to change
        # to, and would tell a suspended person that they have no account.
        email: str = super().clean_email()
        self.users = list(User.objects.filter(email=email.lower()))
        return email

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        email: str = self.cleaned_data["email"].lower()
        if settings.OIDC_ONLY and not any(user.is_staff for user in self.users):
            return email  # The page says that only staff get a mail.
        drop_from_account(email)
        return super().save(request, **kwargs)  # type: ignore[no-any-return]
