"""allauth's own limits, answered as the site's are: with a 429 that says when to try again."""

from allauth.core.internal.ratelimit import parse_rates
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from reviewsite.ratelimits import try_later
from reviewsite.refusals import RateLimited

_DEFAULT_SECONDS = 60  # The window of the limits that the settings leave as allauth has them.


def past_limit(action: str, cause: str) -> RateLimited:
    """allauth does not say how much of a limit's window is left, so this asks for all of it."""
    rates = parse_rates(settings.ACCOUNT_RATE_LIMITS[action])
    return try_later(cause, seconds=int(max(rate.duration for rate in rates)))


class RateLimitMiddleware(MiddlewareMixin):
    """Answers for the views that do not catch `RateLimited`, having no typed input to keep."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _page(request, error) if isinstance(error, RateLimited) else None


def answer_allauths_limit(request: HttpRequest) -> HttpResponse:
    """allauth's `handler429`."""
    cause = _("You have tried this many times in a short time.")
    return _page(request, try_later(cause, seconds=_DEFAULT_SECONDS))


def _page(request: HttpRequest, refusal: RateLimited) -> HttpResponse:
    page = render_to_string("429.html", {"refusal": refusal}, request)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)
