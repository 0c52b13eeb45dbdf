"""Every error in one shape: `{"errors": [{"field", "code", "message"}]}`."""

from typing import Any

from django.core.exceptions import TooManyFieldsSent
from django.http import Http404, JsonResponse
from rest_framework import exceptions
from rest_framework.settings import api_settings

from reviewsite.refusals import Refusal

NO_FIELD: str = api_settings.NON_FIELD_ERRORS_KEY
# Holds the longest review or entity, even with every character written as a JSON escape.
LARGEST_BODY = 256 * 1024
# Each status's code, and what the docs say that it means.
ERRORS = {
    308: ("moved", "The entity was merged into another. `Location` has the new address."),
    400: ("invalid", "A parameter or field is wrong."),
    401: ("not_authenticated", "The token is missing, or no longer works."),
    403: ("permission_denied", "You may not do this."),
    404: ("not_found", "There is no such thing."),
    409: ("conflict", "Someone else's change stands in the way, such as a merge or a reply."),
    410: ("gone", "The live ranking has moved on since the first page. Start again."),
    411: ("length_required", "The body came without a `Content-Length`."),
    413: ("too_large", f"The body is larger than {LARGEST_BODY // 1024} KB."),
    415: ("unsupported_media_type", "The body is not `application/json`."),
    429: ("rate_limited", "Too many requests. `Retry-After` says when to try again."),
}
# Where DRF's own words do not say what to do.
_ADVICE = {
    "not_authenticated": "Make a token at /accounts/tokens/, and send Authorization: Bearer TOKEN.",
    "unsupported_media_type": "Send JSON, with Content-Type: application/json.",
}


class Moved(Refusal):
    """A redirect that keeps the method and body, and explains itself to a client that stays."""

    status = 308

    def __init__(self, reason: str, location: str) -> None:
        super().__init__(f"{reason} Use {location}")
        self.headers["Location"] = location


class Gone(Refusal):
    status = 410


class LengthRequired(Refusal):
    status = 411


class TooLarge(Refusal):
    status = 413


def error_response(status: int, code: str, message: str, field: str | None = None) -> JsonResponse:
    return JsonResponse({"errors": [_problem(field, code, message)]}, status=status)


def handle_error(error: Exception, context: dict[str, Any]) -> JsonResponse | None:
    """None leaves the error to Django."""
    match error:
        case Refusal():
            code, _ = ERRORS[error.status]
            problem = _problem(error.field, code, str(error))
            return JsonResponse({"errors": [problem]}, status=error.status, headers=error.headers)
        case exceptions.APIException(status_code=status):
            headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
            return JsonResponse({"errors": _problems(error.detail)}, status=status, headers=headers)
        case Http404():  # How DRF refuses a `?format=` that it does not have.
            return error_response(404, "not_found", "There is no such format.", "format")
        case TooManyFieldsSent():
            return error_response(400, "invalid", "The query has too many parameters.")
    return None


def _problems(detail: Any, *path: str) -> list[dict[str, str | None]]:
    """A field inside another is named by its path: `answers.food`."""
    if isinstance(detail, dict):
        return [each for name, inner in detail.items() for each in _problems(inner, *path, name)]
    if isinstance(detail, list):
        return [each for inner in detail for each in _problems(inner, *path)]
    field = ".".join(f"{name}"[:100] for name in path) or None
    return [_problem(field, detail.code, _ADVICE.get(detail.code) or detail)]


def _problem(field: str | None, code: str, message: str) -> dict[str, str | None]:
    field = None if field == NO_FIELD else field
    return {"field": field, "code": code, "message": message}
