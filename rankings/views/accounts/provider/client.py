"""Talking to the provider, through allauth's client. Slow to import, so import it late."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from urllib.parse import quote

import requests
from allauth.account.internal.emailkit import valid_email_or_none
from allauth.socialaccount.internal.statekit import unstash_state
from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.oauth2.client import OAuth2Client, OAuth2Error
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from rankings.services.people.identities import Identity
from reviewsite.outages import provider_outage
from reviewsite.refusals import Refusal, Unavailable

logger = logging.getLogger(__name__)


class Client(OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request, provider_id="oidc")
        self.app = SocialApp(
            provider_id=self.provider_id,
            client_id=settings.OIDC_CLIENT_ID,
            secret=settings.OIDC_CLIENT_SECRET,
            settings={
                "server_url": settings.OIDC_URL,
                "scope": ["openid", "email"],  # Not "profile": the site needs no real name.
                "oauth_pkce_enabled": True,
            },
        )
        self.provider = OpenIDConnectProvider(request, app=self.app)
        self.provider.get_oauth2_adapter = lambda request: self

    @property
    def basic_auth(self) -> bool:
        """The standard's default, which some providers insist on. allauth prefers the other way."""
        methods = self.openid_config.get("token_endpoint_auth_methods_supported")
        return not methods or "client_secret_basic" in methods

    def get_client(self, request: HttpRequest, app: SocialApp) -> OAuth2Client:
        client = super().get_client(request, app)
        if self.basic_auth:  # A provider unescapes it, and would read a + as a space.
            client.consumer_secret = quote(app.secret, safe="")
        return client

    def get_provider(self) -> OpenIDConnectProvider:
        return self.provider

    def get_callback_url(self, request: HttpRequest, app: SocialApp) -> str:
        return request.build_absolute_uri(reverse("provider-callback"))

    def leave(self, purpose: str, next_url: str | None, **parameters: str) -> HttpResponse:
        """The redirect to the provider. `recall` gives back the purpose and `next_url`."""
        with _explaining_failure():
            self.get_client(self.request, self.app)  # Reads the provider's configuration.
            return self.provider.redirect(self.request, purpose, next_url, auth_params=parameters)  # type: ignore[no-any-return]

    def recall(self) -> dict[str, Any]:
        """What this browser left with. Empty if it did not, long ago, or has come back already."""
        state_id = self.request.GET.get("state", "")
        return unstash_state(self.request, state_id=state_id, provider_id=self.provider_id) or {}

    def identify(self, state: dict[str, Any]) -> Identity:
        """Who has come back. Of the provider's answers, nothing else is kept."""
        request, app = self.request, self.app
        if not state:
            raise Refusal(_("This sign-in took too long, or was used already. Try again."))
        if request.GET.get("error") == self.login_cancelled_error:
            raise Refusal(_("The sign-in was cancelled, or %(provider)s refused it.") % _named())
        with _explaining_failure():
            if "code" not in request.GET:
                raise OAuth2Error(request.GET.get("error"), request.GET.get("error_description"))
            answer = self.get_access_token_data(
                request, app, self.get_client(request, app), state["pkce_code_verifier"]
            )
            login = self.complete_login(request, app, self.parse_token(answer), response=answer)
            token, details = (login.account.extra_data[part] for part in ("id_token", "userinfo"))
            if token["sub"] != details["sub"]:
                raise OAuth2Error("Its token and its user info are about different people.")
            checked_at = float(token["auth_time"]) if token.get("auth_time") else None
        # Some providers give the address, or say that it is verified, in only one of the two.
        found = self.provider.extract_email_addresses(details)
        found += self.provider.extract_email_addresses(token)
        best = max(found, key=lambda address: bool(address.verified), default=None)
        identity = Identity(login.account.uid, "", checked_at=checked_at)
        if best is None or not _is_address(best.email):
            return identity
        return replace(identity, email=best.email.lower(), provider_verified=best.verified)


def _is_address(text: str) -> bool:
    """Only ASCII before the @, or lowering its case could turn it into someone else's."""
    return bool(valid_email_or_none(text)) and text.rpartition("@")[0].isascii()


@contextmanager
def _explaining_failure() -> Iterator[None]:
    down = Unavailable(_("%(provider)s is not answering. Try again in a few minutes.") % _named())
    if provider_outage.is_on:  # Or every web worker could end up waiting for it.
        raise down
    try:
        yield
    except (requests.ConnectionError, requests.Timeout) as error:
        provider_outage.begin(error)
        raise down from None
    except (requests.RequestException, OAuth2Error, KeyError, ValueError) as error:
        logger.error("Sign-in through %s failed: %r", settings.OIDC_URL, error)
        raise Unavailable(
            _(
                "%(provider)s could not sign you in. Try again. If it keeps failing, tell the"
                " people who run this site, whose log says why."
            )
            % _named()
        ) from None


def _named() -> dict[str, str]:
    return {"provider": settings.OIDC_NAME}
