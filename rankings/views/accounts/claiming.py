"""Whose account it is, while its address is not verified.

Anyone can sign up with any address, so the password on such an account proves nothing. It becomes
the account of whoever opens a mailed link, with a password that was typed in that same browser.
"""

import time
from dataclasses import asdict, dataclass

from allauth.account.utils import perform_login
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from rankings.services.people.credentials import claim_account
from rankings.views.community.drafts import latest_draft_address
from reviewsite.accounts.models import User

_SESSION_KEY = "account_claim"


@dataclass(frozen=True)
class Claim:
    """What one person wants the account at an address to be."""

    email: str
    display_name: str
    password_hash: str
    next_url: str | None = None


def keep_claim(request: HttpRequest, claim: Claim) -> None:
    request.session[_SESSION_KEY] = [time.time() + settings.ACCOUNT_LOGIN_TIMEOUT, asdict(claim)]


def find_claim(request: HttpRequest, user: User) -> Claim | None:
    """This browser's, if it is recent and for this account."""
    until, fields = request.session.get(_SESSION_KEY, (0, {}))
    return Claim(**fields) if time.time() < until and fields["email"] == user.email else None


def grant_claim(request: HttpRequest, user: User, claim: Claim) -> HttpResponse:
    """For one who has opened a mailed link. They sign in, with a second factor if there is one."""
    claim_account(user=user, display_name=claim.display_name, password_hash=claim.password_hash)
    request.session.pop(_SESSION_KEY, None)
    next_url = claim.next_url or latest_draft_address(request)
    return perform_login(request, user, redirect_url=next_url)  # type: ignore[no-any-return]
