"""To the provider and back: to sign in, or to confirm who is signed in.

A trip starts from a link. A browser holds a form's every redirect to the content security policy,
and a provider may pass people on to hosts that this site cannot know.
"""

import time
from typing import TYPE_CHECKING

from allauth.account.internal.flows.reauthentication import resume_request
from allauth.account.utils import get_next_redirect_url
from allauth.core.internal.ratelimit import get_ip
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rankings.services.people.identities import Identity, account_of
from rankings.views.accounts.provider.joining import arrive
from rankings.views.accounts.provider.pages import failure, leading_on
from reviewsite.ratelimits import Limit, spend
from reviewsite.refusals import NotAllowed, Refusal

if TYPE_CHECKING:
    from rankings.views.accounts.provider.client import Client

_SIGN_IN, _CONFIRM = "sign in", "confirm"
_CONFIRMED_UNTIL = "confirmed_by_provider_until"


def sign_in(request: HttpRequest) -> HttpResponse:
    return _leave(request, _SIGN_IN)


@login_required
def confirm(request: HttpRequest) -> HttpResponse:
    """In place of typing a password again."""
    next_url = get_next_redirect_url(request)
    if is_confirmed(request):
        return resume_request(request) or redirect("account-home")
    context = {"onward": leading_on("provider-sign-in-again", next_url)}
    return render(request, "account/provider/confirm.html", context)


@login_required
def sign_in_again(request: HttpRequest) -> HttpResponse:
    return _leave(request, _CONFIRM, prompt="login")


def callback(request: HttpRequest) -> HttpResponse:
    client = _client(request)
    state = client.recall()
    next_url = state.get("next")
    if not state and request.user.is_authenticated:  # The Back button, most likely.
        return redirect("home")
    try:
        identity = client.identify(state)
        if state["process"] == _CONFIRM:
            return _note_confirmation(request, identity, next_url)
        return arrive(request, identity, next_url)
    except Refusal as refusal:
        return failure(request, refusal, next_url)


def is_confirmed(request: HttpRequest) -> bool:
    return bool(time.time() < request.session.get(_CONFIRMED_UNTIL, 0))


def _leave(request: HttpRequest, purpose: str, **parameters: str) -> HttpResponse:
    next_url = get_next_redirect_url(request)
    try:
        spend(Limit.SIGN_IN, get_ip(request))
        return _client(request).leave(purpose, next_url, **parameters)
    except Refusal as refusal:
        return failure(request, refusal, next_url)


def _note_confirmation(
    request: HttpRequest, identity: Identity, next_url: str | None
) -> HttpResponse:
    if account_of(identity.subject) != request.user:
        cause = _("You signed in at %(provider)s as someone other than this account's owner.")
        raise NotAllowed(cause % {"provider": settings.OIDC_NAME})
    lasts = settings.ACCOUNT_REAUTHENTICATION_TIMEOUT
    if identity.checked_at and time.time() - identity.checked_at > lasts:
        cause = _("%(provider)s did not ask you to sign in again. Sign out there, and try again.")
        raise NotAllowed(cause % {"provider": settings.OIDC_NAME})
    request.session[_CONFIRMED_UNTIL] = time.time() + lasts
    return redirect(leading_on("provider-confirm", next_url))


def _client(request: HttpRequest) -> "Client":
    from rankings.views.accounts.provider.client import Client

    return Client(request)
