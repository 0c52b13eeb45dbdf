"""What is settled about a request before any page sees it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from rankings.views.health import health
from reviewsite.errors import error_answer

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
