"""The answer to a request that cannot have its turn to write."""

import logging
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response

from rankings.views.errors import try_again
from reviewsite.waiting.room import NoTurn
from reviewsite.waiting.writes import limited_waits

logger = logging.getLogger(__name__)

_BUSY = "The site is busy with a large change, so nothing was saved. Try again soon."
_ALLAUTHS = ("account_", "mfa_")


class BusyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with limited_waits() as writer:
            response = self.get_response(request)
            if not writer.was_refused or response.status_code < 400:
                return response
            if response.status_code != 503:  # Django takes an unsaved session for a deleted one.
                response = try_again(request, _BUSY)
        for refund in writer.refunds:
            refund()
        log_response(  # Django's own logger is kept to errors.
            "No turn to write: %s", request.path, response=response, level="warning", logger=logger
        )
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return try_again(request, _BUSY) if isinstance(error, NoTurn) else None


class AccountTurnMiddleware(MiddlewareMixin):
    """allauth spends its own limits and one-time codes before it writes, so wait beforehand."""

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        name = str(request.resolver_match and request.resolver_match.url_name)
        if settings.IS_EMBEDDED and request.method == "POST" and name.startswith(_ALLAUTHS):
            try:
                with transaction.atomic():
                    pass
            except NoTurn:
                return try_again(request, _BUSY)
        return None
