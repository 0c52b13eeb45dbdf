"""A site that only members can read. Every address is closed, unless it is listed here."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated

from rankings.api.authentication import BearerAuthentication
from rankings.api.errors import handle_error
from rankings.views.community.drafts import keep_sent_draft
from reviewsite.accounts.models import User

# By name. Static files and /healthz are answered before a request comes this far.
OPEN_TO_STRANGERS = {
    # Signing up, in and out.
    *("account_signup", "account_login", "mfa_authenticate", "account_logout"),
    *("account_inactive", "account_email_verification_sent"),
    *("account_reset_password", "account_reset_password_done"),
    *("provider-sign-in", "provider-callback", "provider-sign-up", "provider-address"),
    # Links in mail, and the one that a new site prints.
    *("account_confirm_email", "provider-link", "invitation", "no-invitations", "no-daily-mail"),
    *("account_reset_password_from_key", "account_reset_password_from_key_done"),
    "setup-owner",
    # The site's own pages and look.
    *("about", "guidelines", "privacy", "footer-page", "theme", "logo", "robots"),
}


def is_members_only() -> bool:
    return settings.MEMBERS_ONLY


def is_shut_out(request: HttpRequest | None) -> bool:
    """Whether even an open page must keep what the site ranks from this visitor."""
    return settings.MEMBERS_ONLY and not (request and request.user.is_authenticated)


class MembersOnlyMiddleware(MiddlewareMixin):
    """Answers before any view runs, so not even its status tells a stranger what exists."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not settings.MEMBERS_ONLY:
            return None
        if request.user.is_authenticated:
            if _is_member(request.user):
                return None
            logout(request)  # Signing in again mails them the link that verifies their address.
        match = is_valid_path(request.path_info) or is_valid_path(f"{request.path_info}/")
        name = match.view_name if match else ""
        if name in OPEN_TO_STRANGERS:
            return None
        if name.startswith("api-") and name != "api-docs":
            return _refuse_without_token(request)
        if match and name == "write-review" and keep_sent_draft(request, match.kwargs["pk"]):
            messages.info(request, _("Sign in to post it. Your review is kept."))
        return redirect_to_login(request.get_full_path())


def _is_member(user: User) -> bool:
    return not settings.IS_PUBLIC or user.has_verified_email()


def _refuse_without_token(request: HttpRequest) -> HttpResponse | None:
    try:
        caller = BearerAuthentication().authenticate(request)  # type: ignore[arg-type]
    except AuthenticationFailed as error:
        return handle_error(error, {})
    return None if caller and _is_member(caller[0]) else handle_error(NotAuthenticated(), {})
