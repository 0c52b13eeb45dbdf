"""Reading a request's body and query, and refusing what does not belong there."""

import json
from collections.abc import Mapping
from typing import IO, Any

from rest_framework import parsers, serializers
from rest_framework.exceptions import ErrorDetail, ParseError, ValidationError
from rest_framework.request import Request

from rankings.api.errors import LARGEST_BODY, LengthRequired, TooLarge

_JSON_TYPES = {
    str: "text in quotes",
    int: "a number, without quotes",
    float: "a number, without quotes",
    bool: "true or false, without quotes",
}


class JSONParser(parsers.JSONParser):
    """JSON is always UTF-8, so a declared charset is ignored."""

    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> Any:
        try:
            return json.load(stream)
        except (ValueError, RecursionError) as error:
            raise ParseError(f"The body is not valid JSON: {error}") from None


class StrictSerializer(serializers.Serializer[Any]):
    """Refuses a name that it does not know, since ignoring a misspelt one gives a wrong result."""

    # The reply whose other fields are ignored, so that a client can edit it and send it back.
    echoes: type[serializers.Serializer[Any]] = serializers.Serializer

    def to_internal_value(self, data: Any) -> Any:
        others = data.keys() - self.fields.keys() if isinstance(data, Mapping) else set()
        if unknown := others and others - self.echoes().fields.keys():
            hint = f"Use one of: {', '.join(self.fields)}." if self.fields else "This takes none."
            problem = [ErrorDetail(f"Unknown name. {hint}", code="unknown")]
            raise ValidationError({name[:100]: problem for name in sorted(unknown)[:20]})
        return super().to_internal_value(data)


class BodySerializer(StrictSerializer):
    """Also refuses a value of the wrong JSON type, which DRF would convert."""

    def to_internal_value(self, data: Any) -> Any:
        values = super().to_internal_value(data)
        for name, field in self.fields.items():
            # A value of any other type, such as a date or a list, is left to its field's checks.
            wanted = _JSON_TYPES.get(type(values.get(field.source)))
            if wanted and name in data and _JSON_TYPES.get(type(data[name])) != wanted:
                raise ValidationError({name: f"Give {wanted}."})
        return values


def refuse_large_body(request: Request) -> None:
    """By its declared length, before a byte is read. Django reads no further than that."""
    length = request.META.get("CONTENT_LENGTH", "")
    if not length and "Transfer-Encoding" in request.headers:  # Django would take it for empty.
        raise LengthRequired("Send the body with a Content-Length, not in chunks.")
    if length.isdecimal() and float(length) > LARGEST_BODY:
        raise TooLarge(f"The body is larger than {LARGEST_BODY // 1024} KB.")


def read_query(request: Request, serializer: type[StrictSerializer]) -> dict[str, Any]:
    """The checked query. An empty value counts as left out."""
    # DRF reads `format` itself, and clients add `_` to get past caches.
    given = {
        name: value
        for name, value in request.query_params.dict().items()
        if value.strip() and name not in ("format", "_")
    }
    return validated(serializer(data=given))


def validated(serializer: serializers.BaseSerializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
