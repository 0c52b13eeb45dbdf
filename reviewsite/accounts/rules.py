"""When people can sign up, and when they can be reached by mail."""

from django.conf import settings


def can_send_mail() -> bool:
    """Without a mail server, a site on one machine prints its mail. A public site must not."""
    return settings.HAS_MAIL_SERVER or not settings.IS_PUBLIC


def why_signup_is_closed() -> str | None:
    """What to tell the site's owner at start-up. None if sign-up is open."""
    if can_send_mail():
        return None
    return (
        "Sign-up is closed: this site can be reached from other machines, so reviewers must"
        " verify their email address, and no mail server is set. Set EMAIL_URL to open it."
    )
