"""Responses that pages of other sites load. They are the same for everyone, errors too."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

_KEPT_SECONDS = 60  # So long can a browser go on showing what has been corrected or withdrawn.


class Body(NamedTuple):
    """Rendered without the request, so that it cannot depend on a cookie."""

    body: str
    status: int = 200


def for_other_sites(
    content_type: str,
) -> Callable[[Callable[..., Body]], Callable[..., HttpResponse]]:
    def decorate(view: Callable[..., Body]) -> Callable[..., HttpResponse]:
        @csrf_exempt  # It takes no POST, and the page for an expired form would set a cookie.
        @require_safe
        @wraps(view)
        def respond(request: HttpRequest, **arguments: Any) -> HttpResponse:
            body, status = view(request, **arguments)
            etag = f'"{sha256(body.encode()).hexdigest()[:32]}"'
            whole = HttpResponse(body, f"{content_type}; charset=utf-8", status)
            whole["ETag"] = etag
            response = get_conditional_response(request, etag, response=whole) or whole
            response["Cache-Control"] = f"public, max-age={_KEPT_SECONDS}, must-revalidate"
            # A page that isolates itself loads only what has these.
            response["Cross-Origin-Resource-Policy"] = "cross-origin"
            response["Cross-Origin-Embedder-Policy"] = "credentialless"
            return response

        return respond

    return decorate
