"""How an endpoint describes itself in the OpenAPI schema."""

# mypy: allow-untyped-calls

import inspect
import re
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import force_instance
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse

from rankings.api import examples
from rankings.api.authentication import BearerAuthentication
from rankings.api.errors import ERRORS
from rankings.api.serializers.site import ErrorSerializer
from rankings.api.views.base import Listing, SignedInEndpoint, StaffEndpoint


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "Make one at /accounts/tokens/."}


class Operation(AutoSchema):
    view: Any

    def get_operation_id(self) -> str:
        name = re.sub(r"(?=[A-Z])", "_", type(self.view).__name__.removeprefix("One")).lower()
        return ("list" if self._is_list_view() else self.method.lower()) + name

    def get_tags(self) -> list[str]:
        if isinstance(self.view, StaffEndpoint):
            return ["Staff"]
        if isinstance(self.view, SignedInEndpoint):
            return ["Signed in"]
        return [self.view.__module__.rpartition(".")[2].capitalize()]

    def get_summary(self) -> str:
        return self._docstring().partition("\n")[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        return self._docstring().partition("\n\n")[2]

    def get_override_parameters(self) -> list[Any]:
        parameters: list[Any] = [
            OpenApiParameter(
                name, type(value), "path", examples=[OpenApiExample(str(value), value)]
            )
            for name, value in examples.IN_PATHS.items()
            if f"{{{name}}}" in self.path
        ]
        if self.view.query_serializer().fields:
            parameters.append(self.view.query_serializer)
        if 304 in self.view.also_answers:
            hint = "The `ETag` of the copy that you have."
            parameters.append(OpenApiParameter("If-None-Match", str, "header", description=hint))
            parameters.append(OpenApiParameter("ETag", str, "header", response=[200, 304]))
        wait = OpenApiParameter("Retry-After", int, "header", True, "Seconds.", response=[429])
        return [*parameters, wait]

    def _get_parameters(self) -> list[Any]:
        parameters = super()._get_parameters()
        for parameter in parameters:
            if parameter["in"] == "query":  # An empty value counts as left out.
                parameter["allowEmptyValue"] = True
                parameter["schema"].pop("minLength", None)
        return parameters

    def _is_list_view(self, serializer: Any = None) -> bool:
        return isinstance(self.view, Listing)

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        bodies = super()._get_response_bodies(direction)
        for status in sorted(self._other_statuses()):
            bodies[str(status)] = self._get_response_for_code(_answer(status), str(status))
        return bodies

    def _get_examples(
        self,
        serializer: Any,
        direction: Any,
        media_type: Any,
        status_code: Any = None,
        extras: Any = None,
    ) -> Any:
        if not extras and (serializer := force_instance(serializer)):
            extras = [OpenApiExample("Example", examples.BY_SERIALIZER[type(serializer)])]
        return super()._get_examples(serializer, direction, media_type, status_code, extras)

    def _map_serializer(self, serializer: Any, direction: Any, *args: Any, **kwargs: Any) -> Any:
        shape = super()._map_serializer(serializer, direction, *args, **kwargs)
        if direction == "request":
            shape["additionalProperties"] = False
            for field in shape["properties"].values():
                if field.get("type") == "string" and "enum" not in field:
                    field["pattern"] = r"^[^\x00]*$"
        return shape

    def _other_statuses(self) -> set[int]:
        statuses = {400, *self.view.also_answers}
        if "{" in self.path or self._is_list_view():
            statuses.add(404)
        if isinstance(self.view, SignedInEndpoint):
            statuses |= {401, 403}
        if self.method in ("POST", "PUT", "PATCH"):
            statuses |= {411, 413, 415}
        return statuses - {429} if self.method == "GET" else statuses

    def _docstring(self) -> str:
        handler = getattr(self.view, self.method.lower())
        return inspect.cleandoc(handler.__doc__ or self.view.__doc__)


def _answer(status: int) -> OpenApiResponse:
    if status == 304:
        return OpenApiResponse(description="Your copy is current.")
    code, meaning = ERRORS[status]
    body = {"errors": [{"field": None, "code": code, "message": meaning}]}
    return OpenApiResponse(ErrorSerializer, meaning, [OpenApiExample("Example", body)])
