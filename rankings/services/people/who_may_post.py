"""Who may add anything to the site."""

from django.conf import settings
from django.utils.translation import gettext as _

from reviewsite.accounts.models import User
from reviewsite.refusals import NotAllowed


def check_may_post(user: User) -> None:
    if not user.is_active:
        raise suspended()
    if settings.IS_PUBLIC and not user.has_verified_email():
        raise NotAllowed(_("Verify your email address first. Your account page has the link."))


def suspended() -> NotAllowed:
    return NotAllowed(_("Your account is suspended."))
