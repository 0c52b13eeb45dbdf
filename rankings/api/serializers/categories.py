from typing import Any

from rest_framework import serializers

from rankings.api.serializers.fields import Link, PageLink
from rankings.models import Methodology


class CategorySerializer(serializers.Serializer[Any]):
    slug = serializers.SlugField()
    name = serializers.CharField()
    singular = serializers.CharField(help_text="What one of its entities is called.")
    plural = serializers.CharField()
    description = serializers.CharField()
    url = Link("api-category", "slug")
    ranking = Link("api-ranking", "slug")
    live_ranking = Link("api-ranking-live", "slug")
    editions = Link("api-editions", "slug")
    methodologies = Link("api-methodologies", "slug")
    page = PageLink()


class MethodologySerializer(serializers.Serializer[Methodology]):
    """One version of how a category is ranked: score = (C·m + Σ ratings) / (C + n)."""

    id = serializers.IntegerField()
    from_year = serializers.IntegerField(allow_null=True, help_text="Null: from the start.")
    prior_weight = serializers.FloatField(help_text="C.")
    prior_mean = serializers.FloatField(
        allow_null=True, help_text="m. Null: it follows the category's average."
    )
    half_life = serializers.FloatField(allow_null=True, help_text="In years. Null: no time decay.")
    reason = serializers.CharField()
    set_at = serializers.DateTimeField()
    set_late = serializers.SerializerMethodField(
        help_text="Whether it was chosen during or after the first year that it applies to."
    )

    def get_set_late(self, methodology: Methodology) -> bool:
        return methodology.was_set_late_for(methodology.from_year)


class CategoryDetailSerializer(CategorySerializer):
    methodology = MethodologySerializer(help_text="The version that applies this year.")
