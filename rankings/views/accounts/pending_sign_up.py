"""A sign-up whose address is not verified yet.

Anyone can sign up with any address, so the password on such an account proves nothing. It becomes
the account of whoever opens a mailed link, with a password that was typed in that same browser.
"""

import time
from dataclasses import asdict, dataclass

from allauth.account.utils import get_next_redirect_url, perform_login
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from rankings.services.people.credentials import verify_account
from rankings.views.community.drafts import latest_draft_address
from reviewsite.accounts.models import User

_SESSION_KEY = "pending_sign_up"


@dataclass(frozen=True)
class PendingSignUp:
    """What was typed in one browser. The account takes it when that browser opens the link."""

    email: str
    display_name: str
    password_hash: str
    next_url: str | None = None


def remember_sign_up(request: HttpRequest, sign_up: PendingSignUp) -> None:
    request.session[_SESSION_KEY] = [time.time() + settings.ACCOUNT_LOGIN_TIMEOUT, asdict(sign_up)]


def recall_sign_up(request: HttpRequest, user: User) -> PendingSignUp | None:
    """What was typed in this browser, if that was recent and for this account."""
    until, fields = request.session.get(_SESSION_KEY, (0, {}))
    is_usable = time.time() < until and fields["email"] == user.email
    return PendingSignUp(**fields) if is_usable else None


def finish_sign_up(request: HttpRequest, user: User, sign_up: PendingSignUp) -> HttpResponse:
    """Call it once a mailed link is opened. It signs in, with a second factor if there is one."""
    verify_account(
        user=user, display_name=sign_up.display_name, password_hash=sign_up.password_hash
    )
    request.session.pop(_SESSION_KEY, None)
    next_url = sign_up.next_url or latest_draft_address(request) or get_next_redirect_url(request)
    return perform_login(request, user, redirect_url=next_url)  # type: ignore[no-any-return]
