"""What is settled for every request and response, whichever page it is for."""

import logging
from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from rankings.views.errors import error_answer
from rankings.views.health import health
from rankings.views.pages import is_stranger

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]


def answer_health_checks(get_response: Handler) -> Handler:
    """A load balancer asks by IP address and without TLS, so this comes before those checks."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_check = request.path_info in ("/healthz", "/healthz/")
        return health(request) if is_check else get_response(request)

    return middleware


def refuse_nul_bytes(get_response: Handler) -> Handler:
    """PostgreSQL cannot be asked about text with a NUL in it. Forms refuse their own."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return error_answer(request, 400, "invalid", "The address holds a NUL byte.")
        return get_response(request)

    return middleware


def keep_personal_answers_private(get_response: Handler) -> Handler:
    """No proxy, and no browser's history, may keep an answer that depends on who asked.

    Any other may be kept, but is asked for again at each use, so that a hidden review is gone at
    once. A view that is the same for everyone can set a `Cache-Control` of its own.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_known = "Authorization" in request.headers or not is_stranger(request)
        if response.cookies or (is_known and "Cache-Control" not in response):
            add_never_cache_headers(response)
        response.setdefault("Cache-Control", "no-cache")
        return response

    return middleware


def find_visitors_address(get_response: Handler) -> Handler:
    """Behind proxies, put the visitor's network address in `REMOTE_ADDR`, for the rate limits."""

    def middleware(request: HttpRequest) -> HttpResponse:
        proxies = settings.TRUSTED_PROXIES
        if proxies and (forwarded := request.META.get("HTTP_X_FORWARDED_FOR")):
            addresses = forwarded.split(",")
            if len(addresses) < proxies:
                _warn_once_of_missing_proxies()
                proxies = 1  # The visitor may have written any entry but the last.
            request.META["REMOTE_ADDR"] = addresses[-proxies].strip()
        return get_response(request)

    return middleware


@cache
def _warn_once_of_missing_proxies() -> None:
    logger.warning(
        "REVIEWSITE_TRUSTED_PROXIES: a request's X-Forwarded-For has fewer entries than this"
        " number. Lower it, or have every proxy add to the header."
    )
