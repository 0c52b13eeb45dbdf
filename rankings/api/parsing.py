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
            if name in data and (problem := _mistyped(field, data[name], values.get(field.source))):
                raise ValidationError({name: problem})
        return values


def _mistyped(field: serializers.Field[Any, Any, Any, Any], given: Any, value: Any) -> Any:
    """What to give instead, if the field made `value`, or an item of it, from another type."""
    if value and isinstance(field, serializers.ListField | serializers.DictField):
        for key, item in given.items() if isinstance(given, Mapping) else enumerate(given):
            if problem := _mistyped(field.child, item, field.child.run_validation(item)):
                return {key: problem}
    # A value of any other type, such as a date, is left to its field's checks.
    wanted = _JSON_TYPES.get(type(value))
    return f"Give {wanted}." if wanted and _JSON_TYPES.get(type(given)) != wanted else None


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
