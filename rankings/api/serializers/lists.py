from dataclasses import asdict
from functools import cached_property
from math import isnan
from typing import Any

import numpy as np
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rankings.api.serializers.categories import (
    MethodologySerializer,
    StatusSerializer,
    VersionSerializer,
)
from rankings.api.serializers.fields import Link, PageLink
from rankings.api.serializers.rankings import (
    AnyEditionSerializer,
    RankingSerializer,
    RowSerializer,
)
from rankings.models import Edition
from rankings.models.list_standing import FACTOR_INPUTS

_SOURCE = "`reviews`, `question:SLUG` or `fact:SLUG`."
_SLUGS = "category.slug", "slug"


class FactorSerializer(serializers.Serializer[Any]):
    source = serializers.CharField(source="key", help_text=_SOURCE)  # type: ignore[assignment]
    label = serializers.CharField()  # type: ignore[assignment]
    percent = serializers.FloatField()
    low_is_better = serializers.BooleanField()


class ConditionSerializer(serializers.Serializer[Any]):
    """What an entity's latest value of a fact must be. One without a value fails."""

    fact = serializers.SlugField(source="fact.slug")
    min = serializers.FloatField(source="minimum", allow_null=True)
    max = serializers.FloatField(source="maximum", allow_null=True)
    choices = serializers.ListField(child=serializers.CharField(), help_text="Any one will do.")


class RecipeSerializer(VersionSerializer):
    """One version of how a list is ranked: score = 50 + each factor's points."""

    factors = FactorSerializer(many=True)
    conditions = ConditionSerializer(many=True)
    years_averaged = serializers.IntegerField(help_text="A fact counts as its mean over these.")


class RecipeStatusSerializer(RecipeSerializer, StatusSerializer):
    """A version, and what has become of it."""


class RankedListSerializer(serializers.Serializer[Any]):
    """A named ranking within a category, from facts, questions and reviews."""

    category = serializers.SlugField(source="category.slug")
    slug = serializers.SlugField()
    name = serializers.CharField()
    description = serializers.CharField()
    url = Link("api-list", *_SLUGS)
    ranking = Link("api-ranking", *_SLUGS)
    live_ranking = Link("api-ranking-live", *_SLUGS)
    editions = Link("api-list-editions", *_SLUGS)
    recipes = Link("api-recipes", *_SLUGS)
    page = PageLink()


class RankedListDetailSerializer(RankedListSerializer):
    recipe = RecipeStatusSerializer(help_text="The version that the live ranking uses.")


class FactorPriorSerializer(serializers.Serializer[Any]):
    """A score's z is (score − prior_mean) / sqrt(variance / supported_weight)."""

    source = serializers.CharField(source="key", help_text=_SOURCE)  # type: ignore[assignment]
    prior_weight = serializers.FloatField(source="weight", help_text="C.")
    prior_mean = serializers.FloatField(source="mean", help_text="m.")
    variance = serializers.FloatField(help_text="s².")
    supported_weight = serializers.FloatField(help_text="E.")


class ListEditionSerializer(AnyEditionSerializer):
    """A list for one year. Only the live one is ever replaced."""

    list = serializers.SlugField(source="ranked_list.slug")
    recipe = RecipeSerializer()
    priors = serializers.SerializerMethodField(help_text="Of each factor that is no fact.")
    methodology = serializers.SerializerMethodField()

    @extend_schema_field(FactorPriorSerializer(many=True))
    def get_priors(self, edition: Any) -> Any:
        pairs = zip(edition.recipe.factors.all(), edition.factor_priors, strict=True)
        priors = [{"key": factor.key, **asdict(prior)} for factor, prior in pairs if prior]
        return FactorPriorSerializer(priors, many=True).data

    @extend_schema_field(MethodologySerializer(allow_null=True, help_text="Null: facts alone."))
    def get_methodology(self, edition: Edition) -> Any:
        uses_it = edition.recipe and edition.recipe.uses_ratings
        return MethodologySerializer(edition.methodology).data if uses_it else None


class FactorPointsSerializer(serializers.Serializer[Any]):
    source = serializers.CharField(help_text=_SOURCE)  # type: ignore[assignment]
    value = serializers.FloatField(
        allow_null=True, help_text="A fact's mean, or a score. Null counts as typical: 0 points."
    )
    points = serializers.FloatField()
    count = serializers.IntegerField(help_text="Of the years averaged, or of the ratings.")
    year = serializers.IntegerField(allow_null=True, help_text="Of a fact's latest dated value.")


class ListRowSerializer(RowSerializer):
    score = serializers.FloatField(help_text="50, which is typical, plus its factors' points.")
    grade = serializers.CharField(
        allow_null=True, help_text="From A+ to D. Null in a list of fewer than 20."
    )
    best_rank = serializers.IntegerField(help_text="If any one weight were a quarter more or less.")
    worst_rank = serializers.IntegerField()
    factors = FactorPointsSerializer(many=True, help_text="In the recipe's order.")

    own_columns = ("grade", "best_rank", "worst_rank", "packed_inputs")

    def own_fields(self, row: Any) -> dict[str, Any]:
        inputs = np.frombuffer(row.packed_inputs, FACTOR_INPUTS)
        cells = inputs[["value", "points", "count", "year"]].tolist()
        return {
            "grade": row.grade or None,
            "best_rank": row.best_rank,
            "worst_rank": row.worst_rank,
            "factors": [
                {
                    "source": source,
                    "value": None if isnan(value) else value,
                    "points": points,
                    "count": count,
                    "year": year or None,
                }
                for source, (value, points, count, year) in zip(self._sources, cells, strict=True)
            ],
        }

    @cached_property
    def _sources(self) -> list[str]:
        return [factor.key for factor in self.context["edition"].recipe.factors.all()]


class ListRankingSerializer(RankingSerializer):
    edition = ListEditionSerializer()  # type: ignore[assignment]
    results = ListRowSerializer(many=True)  # type: ignore[assignment]
