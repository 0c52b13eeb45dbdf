from typing import Any

from rest_framework import serializers

from rankings.api.serializers.fields import Link


class IndexSerializer(serializers.Serializer[Any]):
    categories = Link("api-categories")
    entities = Link("api-entities")
    me = Link("api-me")
    docs = Link("api-docs")
    schema = Link("api-schema")


class TokenSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    expires_at = serializers.DateTimeField()
    for_staff = serializers.BooleanField(help_text="Whether it may use your staff permissions.")


class MeSerializer(serializers.Serializer[Any]):
    display_name = serializers.CharField()
    token = TokenSerializer(allow_null=True, help_text="Null when you are signed in by cookie.")


class ProblemSerializer(serializers.Serializer[Any]):
    field = serializers.CharField(allow_null=True, help_text="The field or parameter at fault.")
    code = serializers.CharField(help_text="For programs.")
    message = serializers.CharField(help_text="For people.")


class ErrorSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        return {"errors": ProblemSerializer(many=True)}  # An attribute would hide DRF's own.
