"""What is settled for every request and response, whichever page it is for."""

import logging
from functools import cache

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from rest_framework.exceptions import AuthenticationFailed

from rankings.api.errors import handle_error
from rankings.views.errors import error_answer
from rankings.views.health import health
from rankings.views.pages import is_stranger
from reviewsite.accounts.models import User

logger = logging.getLogger(__name__)


class HealthCheckMiddleware(MiddlewareMixin):
    """A load balancer asks by IP address and without TLS, so this comes before those checks."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return health(request) if request.path_info in ("/healthz", "/healthz/") else None


class NulByteMiddleware(MiddlewareMixin):
    """PostgreSQL cannot be asked about text with a NUL in it. Forms refuse their own."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return error_answer(request, 400, "invalid", "The address holds a NUL byte.")
        return None


class DeletedAccountMiddleware(MiddlewareMixin):
    """An account may be deleted during its own request. No new row can then point at it."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (isinstance(error, IntegrityError) and request.user.is_authenticated):
            return None
        if User.objects.filter(pk=request.user.pk).exists():
            return None
        message = _("Your account has been deleted.")
        if request.path.startswith("/api/"):
            return handle_error(AuthenticationFailed(message), {})
        logout(request)
        messages.error(request, message)
        return redirect("account_login")


class PrivateAnswersMiddleware(MiddlewareMixin):
    """No proxy, and no browser's history, may keep an answer that depends on who asked.

    Any other may be kept, but is asked for again at each use, so that a hidden review is gone at
    once. A view that is the same for everyone can set a `Cache-Control` of its own. On a site for
    members only, no proxy may keep even that.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_known = "Authorization" in request.headers or not is_stranger(request)
        is_private = is_known or settings.MEMBERS_ONLY
        if response.cookies or (is_private and "Cache-Control" not in response):
            add_never_cache_headers(response)
        elif settings.MEMBERS_ONLY:
            patch_cache_control(response, private=True)
        response.setdefault("Cache-Control", "no-cache")
        return response


class VisitorAddressMiddleware(MiddlewareMixin):
    """Behind proxies, put the visitor's network address in `REMOTE_ADDR`, for the rate limits."""

    def process_request(self, request: HttpRequest) -> None:
        proxies = settings.TRUSTED_PROXIES
        if proxies and (forwarded := request.META.get("HTTP_X_FORWARDED_FOR")):
            addresses = forwarded.split(",")
            if len(addresses) < proxies:
                _warn_once_of_missing_proxies()
                proxies = 1  # The visitor may have written any entry but the last.
            request.META["REMOTE_ADDR"] = addresses[-proxies].strip()


@cache
def _warn_once_of_missing_proxies() -> None:
    logger.warning(
        "REVIEWSITE_TRUSTED_PROXIES: a request's X-Forwarded-For has fewer entries than this"
        " number. Lower it, or have every proxy add to the header."
    )
