"""Where allauth asks the site what to do."""

import base64
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rankings.queries.site.profile import site_profile
from rankings.services.jobs.mail import queue_mail
from rankings.services.people.credentials import set_password
from rankings.services.people.identities import confirms_at_provider, has_identity
from rankings.views.accounts.provider.pages import failure
from rankings.views.accounts.provider.trip import is_confirmed
from rankings.views.community.drive_links import latest_link_address
from reviewsite.accounts.limits import past_limit
from reviewsite.accounts.models import User
from reviewsite.accounts.rules import can_send_mail
from reviewsite.refusals import NotAllowed


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _("That email address and password do not match."),
    }

    def validation_error(self, code: str, *args: object) -> ValidationError:
        # allauth would show its limit on wrong passwords and codes in the form, with status 200.
        if code in ("too_many_login_attempts", "rate_limited"):
            raise past_limit("login_failed", gettext("Too many attempts have failed."))
        return super().validation_error(code, *args)  # type: ignore[no-any-return]

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return can_send_mail() and not settings.OIDC_ONLY  # By password, that is.

    def pre_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse | None:
        """Every way of signing in passes here, mailed links too."""
        if user.may_use_password or "through_provider" in (kwargs["signal_kwargs"] or {}):
            return super().pre_login(request, user, **kwargs)  # type: ignore[no-any-return]
        cause = _("Only staff sign in with a password here. Sign in with %(provider)s.")
        refusal = NotAllowed(cause % {"provider": settings.OIDC_NAME})
        return failure(request, refusal, kwargs["redirect_url"])

    def get_reauthentication_methods(self, user: User) -> list[dict[str, str]]:
        """The first is the one that is asked for."""
        methods: list[dict[str, str]] = super().get_reauthentication_methods(user)
        if not (user.is_authenticated and has_identity(user)):
            return methods
        provider = {
            "id": "provider",
            "description": _("Use %(provider)s") % {"provider": settings.OIDC_NAME},
            "url": reverse("provider-confirm"),
        }
        return [provider, *methods] if confirms_at_provider(user) else [*methods, provider]

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        return not is_confirmed(self.request) and super().is_reauthentication_required(**kwargs)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        user.display_name = form.cleaned_data["display_name"]
        super().save_user(request, user, form, commit)
        return user

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = {"name": site_profile().name, "domain": self.request.get_host()}
        context = {**context, "email": email, "current_site": site}
        message = self.render_mail(template_prefix, email, context)
        queue_mail(to=email, subject=message.subject, body=message.body)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        """The mail may be opened in another browser, so its link leads on to the invitation."""
        url: str = super().get_email_confirmation_url(request, emailconfirmation)
        address = emailconfirmation.email_address
        invitation = latest_link_address(request, address.user)
        is_sign_up = address.email == address.user.email
        return f"{url}?next={invitation}" if invitation and is_sign_up else url

    def format_email_subject(self, subject: str) -> str:
        return subject  # The mail job adds the site's name.

    def set_password(self, user: User, password: str) -> None:
        set_password(user=user, password=password)

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        # allauth looks only for verified owners, and an address is unique among all accounts.
        if User.objects.filter(email=email_address.email).exclude(pk=email_address.user_id):
            messages.error(request, _("Another account has this address. Reset its password."))
            return False
        return bool(super().confirm_email(request, email_address))

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        """They have given the right password, so they may know why."""
        context = {"suspensions": user.suspensions.filter(locks_account=True).order_by("pk")}
        return render(request, "account/account_inactive.html", context, status=403)


class SecondFactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    """Keeps the secrets encrypted, so that a copy of the database gives nobody the codes."""

    def get_totp_issuer(self) -> str:
        return site_profile().name

    def encrypt(self, text: str) -> str:
        return _cipher().encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        return _cipher().decrypt(encrypted_text).decode()


def _cipher() -> Fernet:
    key = salted_hmac("second factor", "key", settings.SECRET_KEY, algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
