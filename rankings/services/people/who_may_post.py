"""Who may add anything to the site."""

from django.conf import settings
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from reviewsite.accounts.models import User
from reviewsite.accounts.rules import is_allowed_address
from reviewsite.domains import in_unicode
from reviewsite.refusals import NotAllowed


def check_may_post(user: User) -> None:
    if not user.is_active:
        raise suspended()
    if settings.IS_PUBLIC and not user.has_verified_email():
        raise NotAllowed(_("Verify your email address first. Your account page has the link."))
    if is_outsider(user):
        remedy = _("To post, change your address on your account page.")
        raise NotAllowed(f"{who_may_join()} {remedy}")


def is_outsider(user: User) -> bool:
    """Whether they joined from a mail domain that is not allowed now."""
    return not (user.is_staff or is_allowed_address(user.email))


def who_may_join() -> str:
    """A sentence, or nothing if anyone may."""
    domains = get_text_list([*map(in_unicode, settings.EMAIL_DOMAINS)])
    rule = _("This site is for people with an email address at %(domains)s.")
    return rule % {"domains": domains} if domains else ""


def suspended() -> NotAllowed:
    return NotAllowed(_("Your account is suspended."))
