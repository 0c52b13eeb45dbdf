"""From an identity that the provider has confirmed to an account, new or old.

Until its address is proven and it has a name, an identity waits in the session and no account
knows of it. A mailed link works only for the identity that asked for it, so nobody can be tricked
into opening their account to someone else's.
"""

import time
from dataclasses import asdict, replace
from datetime import timedelta
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.mixins import NextRedirectMixin
from allauth.account.utils import get_next_redirect_url, perform_login
from allauth.core import ratelimit
from django.conf import settings
from django.core import signing
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from rankings.services.people.identities import Identity, account_of, join_identity
from rankings.views.accounts.age import AgeCheck
from rankings.views.accounts.entrances import Entrance
from rankings.views.accounts.first_review import follow_choice, in_browser
from rankings.views.accounts.forms import AddressForm, NewcomerForm
from rankings.views.accounts.provider.pages import failure, leading_on
from rankings.views.community.drafts import latest_draft_address
from reviewsite.accounts.models import User
from reviewsite.accounts.rules import can_send_mail, is_allowed_address
from reviewsite.ratelimits import Limit
from reviewsite.refusals import Refusal

_WAITING = "waiting_identity"
_WAITS_SECONDS = 15 * 60  # Short, since the next person at a shared computer could go on with it.
_LINK_LASTS = timedelta(days=3)


def arrive(request: HttpRequest, identity: Identity, next_url: str | None) -> HttpResponse:
    user = account_of(identity.subject)
    if user and (user.has_verified_email() or not settings.IS_PUBLIC):
        return _sign_in(request, user, next_url)
    request.session.cycle_key()
    if next_url and next_url.startswith(reverse("provider-address")):  # A mailed link.
        _remember(request, identity)
        return redirect(next_url)
    return _go_on(request, identity, next_url)


class Step(NextRedirectMixin, Entrance):  # type: ignore[misc]
    limit = Limit.SIGN_UP
    identity: Identity

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        self.next_url = get_next_redirect_url(request)
        if not (identity := _waiting(request)):
            return redirect(leading_on("account_login", self.next_url))
        self.identity = identity
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(
            identity=self.identity,
            is_allowed=is_allowed_address(self.identity.email),
            first=in_browser(self.request),
            other_address=leading_on("provider-address", self.next_url),
            **kwargs,
        )


class SignUp(AgeCheck, Step):
    template_name = "account/provider/signup.html"
    form_class = NewcomerForm

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        if not _may_sign_up(self.identity):
            return redirect(context["other_address"])
        return super().render_to_response(context, **kwargs)

    def form_valid(self, form: Form) -> HttpResponse:
        if not _may_sign_up(self.identity):
            return self.form_invalid(form)
        first = in_browser(self.request)
        user = join_identity(identity=self.identity, display_name=form.cleaned_data["display_name"])
        return follow_choice(self.request, first, _sign_in(self.request, user, self.next_url))


class ProveAddress(Step):
    """Any address gets a link, since an account from before the list of domains may have it."""

    template_name = "account/provider/address.html"
    form_class = AddressForm

    def get_initial(self) -> dict[str, Any]:
        email = self.identity.email
        needs_link = is_allowed_address(email) and not _may_sign_up(self.identity)
        return {"email": email if needs_link else ""}

    def form_valid(self, form: Form) -> HttpResponse:
        if not can_send_mail():
            return self.form_invalid(form)
        email = form.cleaned_data["email"].lower()
        key = signing.dumps([self.identity.subject, email, self.next_url], salt=_salt())
        link = self.request.build_absolute_uri(reverse("provider-link", args=[key]))
        if ratelimit.consume(self.request, action="confirm_email", key=email):
            context = {"link": link, "provider": settings.OIDC_NAME}
            get_adapter().send_mail("account/email/provider_link", email, context)
        return render(self.request, "account/provider/link_sent.html", {"email": email})


def open_link(request: HttpRequest, key: str) -> HttpResponse:
    try:
        subject, email, next_url = signing.loads(key, salt=_salt(), max_age=_LINK_LASTS)
    except signing.BadSignature:
        return failure(
            request, Refusal(_("This link is incomplete, or over three days old.")), None
        )
    if account_of(subject) == request.user and request.user.has_verified_email():
        return redirect(next_url or "home")  # It was opened before.
    identity = _waiting(request)
    if identity is None or identity.subject != subject:
        context = {"email": email, "onward": leading_on("provider-sign-in", request.path)}
        return render(request, "account/provider/link.html", context)
    try:
        return _go_on(request, replace(identity, email=email, opened_link=True), next_url)
    except Refusal as refusal:
        return failure(request, refusal, next_url)


def _go_on(request: HttpRequest, identity: Identity, next_url: str | None) -> HttpResponse:
    holder = identity.holder()
    if holder and holder.has_verified_email() and identity.proves_address():
        return _sign_in(request, join_identity(identity=identity), next_url)
    _remember(request, identity)
    step = "provider-sign-up" if _may_sign_up(identity) else "provider-address"
    return redirect(leading_on(step, next_url))


def _may_sign_up(identity: Identity) -> bool:
    if identity.holder():
        return identity.proves_address()
    # As with a password, a site on one machine takes an address on trust.
    is_trusted = identity.proves_address() or not settings.IS_PUBLIC
    return is_trusted and bool(identity.email) and is_allowed_address(identity.email)


def _sign_in(request: HttpRequest, user: User, next_url: str | None) -> HttpResponse:
    """As any sign-in, it stops at a suspension and asks for a second factor."""
    request.session.pop(_WAITING, None)
    return perform_login(  # type: ignore[no-any-return]
        request,
        user,
        redirect_url=next_url or latest_draft_address(request),
        signal_kwargs={"through_provider": True},
    )


def _remember(request: HttpRequest, identity: Identity) -> None:
    request.session[_WAITING] = [time.time() + _WAITS_SECONDS, asdict(identity)]


def _waiting(request: HttpRequest) -> Identity | None:
    until, fields = request.session.get(_WAITING, (0, {}))
    return Identity(**fields) if time.time() < until else None


def _salt() -> str:
    return f"address of an identity at {settings.OIDC_URL}"
