from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rankings.api.parsing import BodySerializer
from rankings.models import Fact
from rankings.scoring.facts import YEARS_CARRIED, Value
from rankings.tables.years import FIRST_FACT_YEAR, LAST_FACT_YEAR


@extend_schema_field({"oneOf": [{"type": "number"}, {"type": "string"}]})
class ValueField(serializers.Field[Any, Any, Any, Any]):
    """A number or a choice. The service checks it, since it knows which a fact takes."""

    def to_internal_value(self, data: Any) -> Any:
        return data

    def to_representation(self, value: Any) -> Any:
        return value


class FactSerializer(serializers.ModelSerializer[Fact]):
    """Something that is known about a category's entities."""

    class Meta:
        model = Fact
        fields = ["slug", "label", "kind", "format", "currency", "source", "position"]
        read_only_fields = fields


class FactSlug(BodySerializer, serializers.ModelSerializer[Fact]):
    class Meta:
        model = Fact
        fields = ["slug"]


class FactDetailsSerializer(BodySerializer, serializers.ModelSerializer[Fact]):
    """A field that is left out keeps its value."""

    echoes = FactSerializer

    class Meta:
        model = Fact
        fields = ["label", "kind", "format", "currency", "source", "position"]


class DatedValueSerializer(serializers.Serializer[Value]):
    year = serializers.SerializerMethodField(help_text="Null: undated.")
    value = ValueField()

    def get_year(self, value: Value) -> int | None:
        return value.year or None


class FactRecordSerializer(serializers.Serializer[Any]):
    """An entity's values of one fact."""

    slug = serializers.SlugField(source="fact.slug")
    latest = DatedValueSerializer(
        allow_null=True,
        help_text=f"The newest of this year and the {YEARS_CARRIED} before, or else the undated.",
    )
    values = DatedValueSerializer(many=True, help_text="The newest first.")


class EntityFactsSerializer(serializers.Serializer[Any]):
    facts = FactRecordSerializer(many=True, help_text="One for each of the category's facts.")


class YearValuesSerializer(BodySerializer):
    """An entity's values in one year. A fact that is left out keeps its value."""

    year = serializers.IntegerField(
        min_value=FIRST_FACT_YEAR,
        max_value=LAST_FACT_YEAR,
        allow_null=True,
        help_text="Null: undated.",
    )
    values = serializers.DictField(
        child=ValueField(allow_null=True), help_text="By the fact's slug. Null removes a value."
    )
