from typing import Any

from drf_spectacular.utils import extend_schema_field, inline_serializer
from rest_framework import serializers

from rankings.api.parsing import StrictSerializer
from rankings.forms.analysis import ComparisonForm
from rankings.scoring.methods import Method


@extend_schema_field({"type": "number", "minimum": 0, "exclusiveMinimum": True})
class Positive(serializers.FloatField):
    pass


@extend_schema_field(
    {
        "oneOf": [
            {"type": "number", "minimum": 1, "maximum": 5},
            {"type": "string", "enum": ["average"]},
        ]
    }
)
class MeanOrAverage(serializers.CharField):
    pass


class ComparisonQuery(StrictSerializer):
    """What the schema says of the parameters. The staff pages' form holds them to it."""

    def get_fields(self) -> dict[str, Any]:
        def whole(name: str, meaning: str) -> serializers.IntegerField:
            rule: Any = ComparisonForm.base_fields[name]
            return serializers.IntegerField(
                required=False,
                min_value=rule.min_value,
                max_value=rule.max_value,
                help_text=meaning,
            )

        return {
            "year": whole("year", "Left out: this year so far."),
            "prior_weight": Positive(required=False, help_text="A C to try."),
            "prior_mean": MeanOrAverage(required=False, help_text="An m to try, or `average`."),
            "threshold": whole("threshold", "A T to try."),
            "top": whole("top", "How many make the top."),
        }


class MethodOutcomeSerializer(serializers.Serializer[Any]):
    ranked = serializers.IntegerField()
    in_top = serializers.IntegerField(help_text="Ties can make it more than `top`.")
    top_newcomers = serializers.IntegerField(allow_null=True, help_text="Null in the first year.")
    top_newcomers_from_unranked = serializers.IntegerField(allow_null=True)


class ComparisonSerializer(serializers.Serializer[Any]):
    year = serializers.IntegerField()
    prior_weight = serializers.FloatField()
    prior_mean = serializers.FloatField()
    threshold = serializers.IntegerField()
    half_life = serializers.FloatField(allow_null=True)
    top = serializers.IntegerField()
    reviewed = serializers.IntegerField(help_text="How many entities have a review.")
    top_overlap = serializers.IntegerField(help_text="In the top by both threshold and Bayesian.")
    rank_correlation = serializers.FloatField(
        allow_null=True, help_text="Spearman's, of those two."
    )
    methods = inline_serializer(
        "Methods", {each.value: MethodOutcomeSerializer() for each in Method}
    )
