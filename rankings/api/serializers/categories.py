from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rankings.api.serializers.fields import Link, PageLink
from rankings.api.serializers.questions import QuestionSerializer
from rankings.models import Methodology
from rankings.models.methodology import AVERAGE_EXPLAINED


class LevelSerializer(serializers.Serializer[Any]):
    singular = serializers.CharField()
    plural = serializers.CharField()


class RelationSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="A review's `relation`.")
    label = serializers.CharField()  # type: ignore[assignment]
    offered = serializers.BooleanField(
        source="is_offered", help_text="If not, only the reviews that have it keep it."
    )


class CategorySerializer(serializers.Serializer[Any]):
    slug = serializers.SlugField()
    name = serializers.CharField()
    singular = serializers.CharField(help_text="What one of its entities is called.")
    plural = serializers.CharField()
    description = serializers.CharField()
    year_starts = serializers.IntegerField(
        help_text="The month, from 1 to 12. A year has the number of the one in which it ends.",
    )
    url = Link("api-category", "slug")
    ranking = Link("api-ranking", "slug")
    live_ranking = Link("api-ranking-live", "slug")
    editions = Link("api-editions", "slug")
    methodologies = Link("api-methodologies", "slug")
    facts = Link("api-facts", "slug")
    lists = Link("api-lists", "slug")
    page = PageLink()


class VersionSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    from_year = serializers.IntegerField(allow_null=True, help_text="Null: from the start.")
    reason = serializers.CharField()
    set_at = serializers.DateTimeField()
    set_late = serializers.BooleanField(
        read_only=True,
        help_text="Whether it was chosen during or after the first year that it applies to.",
    )


class StatusSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(
        Methodology.Status.choices,
        help_text="An `ended` one still governs its own years. One that was `replaced` by a newer"
        " one with the same start, or `cancelled` before it began, governs none.",
    )
    to_year = serializers.IntegerField(
        allow_null=True, help_text="The last year that it governs, if a later version takes over."
    )
    cancelled_at = serializers.DateTimeField(allow_null=True)
    cancellation = serializers.CharField(help_text="Why it was cancelled.")


class MethodologySerializer(VersionSerializer):
    """One version of how a category is ranked: score = (C·m + Σ ratings) / (C + n)."""

    prior_weight = serializers.FloatField(help_text="C.")
    prior_mean = serializers.FloatField(allow_null=True, help_text=f"m. Null: {AVERAGE_EXPLAINED}.")
    half_life = serializers.FloatField(allow_null=True, help_text="In years. Null: no time decay.")


class MethodologyStatusSerializer(MethodologySerializer, StatusSerializer):
    """A version, and what has become of it."""


class CategoryDetailSerializer(CategorySerializer):
    methodology = MethodologyStatusSerializer(help_text="The version that applies this year.")
    are_people = serializers.BooleanField(help_text="Whether its entities are people.")
    places = serializers.DictField(
        source="levels",
        child=LevelSerializer(),
        help_text="Its words for `city` and `region`. A level that it does not use is left out.",
    )
    relations = serializers.SerializerMethodField()
    questions = QuestionSerializer(many=True, help_text="In the order in which they are asked.")

    @extend_schema_field(RelationSerializer(many=True))
    def get_relations(self, category: Any) -> Any:
        return RelationSerializer(category.relations.values(), many=True).data
