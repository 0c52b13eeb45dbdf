"""Every error in one shape: `{"errors": [{"field", "code", "message"}]}`."""

from typing import Any

from django.core.exceptions import TooManyFieldsSent
from django.http import Http404, JsonResponse
from rest_framework import exceptions
from rest_framework.settings import api_settings

from reviewsite.refusals import RateLimited, Refusal

NO_FIELD: str = api_settings.NON_FIELD_ERRORS_KEY
_REFUSAL_CODES = {403: "permission_denied", 409: "conflict", 429: "rate_limited"}
# Where DRF's own words do not say what to do.
_ADVICE = {
    "not_authenticated": "Make a token at /accounts/tokens/, and send Authorization: Bearer TOKEN.",
    "unsupported_media_type": "Send JSON, with Content-Type: application/json.",
}


class Moved(exceptions.APIException):
    """A redirect that keeps the method and body, and explains itself to a client that stays."""

    status_code = 308
    default_code = "moved"

    def __init__(self, reason: str, location: str) -> None:
        super().__init__(f"{reason} Use {location}")
        self.location = location


class Gone(exceptions.APIException):
    status_code = 410
    default_code = "gone"


class LengthRequired(exceptions.APIException):
    status_code = 411
    default_code = "length_required"


class TooLarge(exceptions.APIException):
    status_code = 413
    default_code = "too_large"


def error_response(status: int, code: str, message: str, field: str | None = None) -> JsonResponse:
    return JsonResponse({"errors": [_problem(field, code, message)]}, status=status)


def handle_error(error: Exception, context: dict[str, Any]) -> JsonResponse | None:
    """None leaves the error to Django."""
    match error:
        case Refusal():
            code = _REFUSAL_CODES.get(error.status, "invalid")
            response = error_response(error.status, code, str(error), error.field)
        case exceptions.APIException():
            response = JsonResponse({"errors": _problems(error.detail)}, status=error.status_code)
        case Http404():  # How DRF refuses a `?format=` that it does not have.
            return error_response(404, "not_found", "There is no such format.", "format")
        case TooManyFieldsSent():
            return error_response(400, "invalid", "The query has too many parameters.")
        case _:
            return None
    if isinstance(error, RateLimited):
        response["Retry-After"] = error.retry_after
    if isinstance(error, Moved):
        response["Location"] = error.location
    if response.status_code == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _problems(detail: Any) -> list[dict[str, str | None]]:
    by_field = detail if isinstance(detail, dict) else {None: detail}
    return [
        _problem(field, each.code, _ADVICE.get(each.code) or each)
        for field, details in by_field.items()
        for each in (details if isinstance(details, list) else [details])
    ]


def _problem(field: str | None, code: str, message: str) -> dict[str, str | None]:
    field = None if field == NO_FIELD else field
    return {"field": field, "code": code, "message": message}
