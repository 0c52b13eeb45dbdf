"""Error answers that need no database: JSON under /api/, and a page elsewhere."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from rankings.api.errors import error_response


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`. While the database is away or full, it asks people to try again."""
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        response = error_answer(
            request, 503, "unavailable", "The database is away. Try again soon."
        )
        response["Retry-After"] = "10"
        return response
    return error_answer(request, 500, "server_error", "Something went wrong on our side.")


def error_answer(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return error_response(status, code, message)
    # Rendered without the request, whose context processors would ask the database.
    return HttpResponse(render_to_string(f"{status}.html"), status=status)
