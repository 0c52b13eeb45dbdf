"""Error answers that need no database: JSON under /api/, and a page elsewhere."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.backends.utils import csrf_input
from django.template.loader import render_to_string

from rankings.api.errors import error_response
from reviewsite.waiting.writes import has_saved

# The fields that people write at length. They are shown, so that they can be copied too.
_TEXTS = {"text", "statement", "description", "message", "note", "addresses"}
_CUT_SHORT = "This was cut short, and all or part of it may be saved. Check before you repeat it."


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`. While the database is away or full, it asks people to try again."""
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return try_again(request, "The database is away. Try again soon.")
    return error_answer(request, 500, "server_error", "Something went wrong on our side.")


def try_again(request: HttpRequest, message: str) -> HttpResponse:
    """A 503. A form that was sent comes back, to be sent again."""
    # Only one that has passed the check: the new token would vouch for another site's form.
    is_our_form = request.method == "POST" and getattr(request, "csrf_processing_done", False)
    if is_our_form and not request.path.startswith("/api/"):
        response = HttpResponse(_form_again(request), status=503)
    else:
        response = error_answer(request, 503, "unavailable", _CUT_SHORT if has_saved() else message)
    response["Retry-After"] = "10"
    return response


def _form_again(request: HttpRequest) -> str:
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    context = {
        "csrf_input": csrf_input(request),
        "fields": [(name, value) for name, value in sent if name != "csrfmiddlewaretoken"],
        "texts": _TEXTS,
        "files": request.FILES,
        "has_saved": has_saved(),
    }
    return render_to_string("unsent.html", context)


def error_answer(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return error_response(status, code, message)
    # Rendered without the request, whose context processors would ask the database.
    return HttpResponse(render_to_string(f"{status}.html"), status=status)
