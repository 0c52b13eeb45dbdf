"""Reading a request's body and query, and refusing what does not belong there."""

import json
from collections.abc import Mapping
from typing import IO, Any

from rest_framework import parsers, serializers
from rest_framework.exceptions import ErrorDetail, ParseError, ValidationError
from rest_framework.request import Request

# Holds the longest review or entity, even with every character written as a JSON escape.
LARGEST_BODY = 256 * 1024


class JSONParser(parsers.JSONParser):
    """JSON is always UTF-8, so a declared charset is ignored."""

    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> Any:
        try:
            return json.load(stream)
        except (ValueError, RecursionError) as error:
            raise ParseError(f"The body is not valid JSON: {error}") from None


class StrictSerializer(serializers.Serializer[Any]):
    """Refuses a name that it does not know, since ignoring a misspelt one gives a wrong result."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := data.keys() - self.fields.keys()):
            known = ", ".join(name for name, field in self.fields.items() if not field.read_only)
            hint = f"Use one of: {known}." if known else "This address takes none."
            problem = [ErrorDetail(f"Unknown name. {hint}", code="unknown")]
            # As text again, since JSON can spell half a character, which no reply can hold.
            names = sorted(name[:100].encode(errors="replace").decode() for name in unknown)
            raise ValidationError(dict.fromkeys(names[:20], problem))
        return super().to_internal_value(data)


def read_query(request: Request, serializer: type[StrictSerializer]) -> dict[str, Any]:
    """The checked query. An empty value counts as left out."""
    # DRF reads `format` itself, and clients add `_` to get past caches.
    given = {
        name: value
        for name, value in request.query_params.items()
        if value and name not in ("format", "_")
    }
    return validated(serializer(data=given))


def validated(serializer: serializers.BaseSerializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
