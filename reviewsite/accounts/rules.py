"""Who can sign up, and when they can be reached by mail."""

from typing import Any

from django.conf import settings
from django.core import checks

from reviewsite.domains import domain_of, is_within


def can_send_mail() -> bool:
    """Without a mail server, a site on one machine prints its mail. A public site must not."""
    return settings.HAS_MAIL_SERVER or not settings.IS_PUBLIC


def can_sign_up() -> bool:
    """A provider verifies addresses without the site's mail."""
    return can_send_mail() or bool(settings.OIDC_URL)


def is_allowed_address(address: str) -> bool:
    allowed = settings.EMAIL_DOMAINS
    return not allowed or any(is_within(domain_of(address), domain) for domain in allowed)


def allauth_setting(name: str, default: Any) -> Any:
    """Read at each use, because `serve --host` makes a site public after its settings load."""
    if name == "ACCOUNT_EMAIL_VERIFICATION":
        return "mandatory" if settings.IS_PUBLIC else "none"
    if name == "ACCOUNT_EMAIL_NOTIFICATIONS":
        return settings.HAS_MAIL_SERVER
    return getattr(settings, name, default)


def check_signup_is_open(**kwargs: Any) -> list[checks.CheckMessage]:
    if can_sign_up():
        return []
    return [
        checks.Warning(
            "Sign-up is closed. This site can be reached from other machines, so reviewers must"
            " verify their email address, and it has no mail server.",
            hint="Set EMAIL_URL to open sign-up. Accounts that you make yourself can sign in.",
            id="accounts.W001",
        )
    ]
