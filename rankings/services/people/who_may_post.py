"""Who may add anything to the site."""

from django.conf import settings
from django.utils.translation import gettext as _

from rankings.queries.prepared import run_prepared
from reviewsite.accounts.models import User
from reviewsite.refusals import NotAllowed


def check_may_post(user: User) -> None:
    if not user.is_active:
        raise suspended()
    if settings.IS_PUBLIC and not _has_verified_email(user):
        raise NotAllowed(_("Verify your email address first. Your account page has the link."))


def suspended() -> NotAllowed:
    return NotAllowed(_("Your account is suspended."))


def _has_verified_email(user: User) -> bool:
    # In SQL, because building this with the ORM would add half again to saving a review.
    verified = "SELECT 1 FROM account_emailaddress WHERE user_id = %s AND verified"
    return run_prepared(verified, [user.pk]) is not None
