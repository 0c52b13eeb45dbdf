"""What is settled about a request before any page sees it."""

from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response

from rankings.api.errors import error_response
from rankings.views.health import health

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
            return _refusal(request, 400, "invalid", "The address holds a NUL byte.")
        return get_response(request)

    return middleware


class DatabaseOutageMiddleware(MiddlewareMixin):
    """While the database is away or its disk is full, ask people to try again."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        response = _refusal(request, 503, "unavailable", "The database is away. Try again soon.")
        response["Retry-After"] = "10"
        log_response("%s failed: %s", request.path, error, response=response, request=request)
        return response


def _refusal(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return error_response(status, code, message)
    # Rendered without the request, whose context processors would ask the database.
    return HttpResponse(render_to_string(f"{status}.html"), status=status)
