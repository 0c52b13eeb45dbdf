"""Every error in one shape: `{"errors": [{"field", "code", "message"}]}`."""

from typing import Any

from django.core.exceptions import TooManyFieldsSent
from django.http import Http404, JsonResponse
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from reviewsite.refusals import NotAllowed, RateLimited, Refusal


class Gone(exceptions.APIException):
    status_code = 410
    default_code = "gone"


class TooLarge(exceptions.APIException):
    status_code = 413
    default_code = "too_large"


def error_response(status: int, code: str, message: str) -> JsonResponse:
    """For a request that is refused before it reaches a view."""
    return JsonResponse({"errors": [_problem(None, code, message)]}, status=status)


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    error = _in_api_terms(error)
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        by_field: Any = error.detail if isinstance(error.detail, dict) else {None: error.detail}
        problems = [
            _problem(field, detail.code, detail)
            for field, details in by_field.items()
            for detail in (details if isinstance(details, list) else [details])
        ]
        response.data = {"errors": problems}
    return response


def _problem(field: str | None, code: str, message: str) -> dict[str, str | None]:
    field = None if field == api_settings.NON_FIELD_ERRORS_KEY else field
    return {"field": field, "code": code, "message": message}


def _in_api_terms(error: Exception) -> Exception:
    match error:
        case RateLimited():
            throttled = exceptions.Throttled(detail=str(error), code="rate_limited")
            throttled.wait = max(error.retry_after, 1)
            return throttled
        case NotAllowed():
            return exceptions.PermissionDenied(str(error))
        case Refusal():
            field = error.field or api_settings.NON_FIELD_ERRORS_KEY
            return exceptions.ValidationError({field: str(error)})
        case Http404():
            return exceptions.NotFound(*error.args)
        case TooManyFieldsSent():
            return exceptions.ValidationError("The query has too many parameters.")
    return error
