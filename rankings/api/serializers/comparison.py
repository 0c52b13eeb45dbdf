from typing import Any

from rest_framework import serializers

from rankings.api.parsing import StrictSerializer
from rankings.scoring.methods import Method


class ComparisonQuery(StrictSerializer):
    """Only the names and types. The staff pages' form holds the rules."""

    year = serializers.IntegerField(required=False, help_text="Left out: this year so far.")
    prior_weight = serializers.FloatField(required=False, help_text="A C to try.")
    prior_mean = serializers.CharField(required=False, help_text="An m to try, or `average`.")
    threshold = serializers.IntegerField(required=False, help_text="A T to try.")
    top = serializers.IntegerField(required=False, help_text="How many make the top.")


class MethodOutcomeSerializer(serializers.Serializer[Any]):
    ranked = serializers.IntegerField()
    in_top = serializers.IntegerField(help_text="Ties can make it more than `top`.")
    top_newcomers = serializers.IntegerField(allow_null=True, help_text="Null in the first year.")
    top_newcomers_from_unranked = serializers.IntegerField(allow_null=True)


class MethodsSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        return {method.value: MethodOutcomeSerializer() for method in Method}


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
    methods = MethodsSerializer()
