from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rankings.api.paging import PageQuery
from rankings.api.serializers.categories import MethodologySerializer
from rankings.api.serializers.fields import IdLink, PageLink
from rankings.forms.filters import PREFIX
from rankings.models import Edition
from rankings.models.ranked_list import slugs_of


class PlaceQuery(PageQuery):
    region = serializers.CharField(required=False, help_text="In any of its spellings.")
    city = serializers.CharField(required=False, help_text="In any of its spellings.")


class RankingQuery(PlaceQuery):
    def to_internal_value(self, data: Any) -> Any:
        """Filters by fact pass unread: only the category can tell whether they are right."""
        by_fact = {name: value for name, value in data.items() if name.startswith(PREFIX)}
        others = {name: value for name, value in data.items() if name not in by_fact}
        return super().to_internal_value(others) | by_fact


class RevisionSerializer(serializers.Serializer[Edition]):
    """Names one revision of a year's edition."""

    year = serializers.IntegerField()
    year_label = serializers.CharField(help_text="As people read it: `2026`, or `2025–26`.")
    revision = serializers.IntegerField(help_text="From 1. The live ranking has 0.")
    status = serializers.ChoiceField(
        Edition.Status.choices,
        help_text="`replaced` is a live ranking that gave way while you were paging through it.",
    )
    withdrawal = serializers.CharField(help_text="Why it was withdrawn.")
    url = serializers.SerializerMethodField(help_text="Its rows.")

    @extend_schema_field(OpenApiTypes.URI)
    def get_url(self, edition: Edition) -> str:
        slugs = slugs_of(edition.series)
        if edition.is_live:
            path = reverse("api-ranking-live", args=slugs)
        else:
            path = reverse("api-ranking-revision", args=[*slugs, edition.year, edition.revision])
        return str(self.context["request"].build_absolute_uri(path))


def moves_from_field(source: str) -> RevisionSerializer:
    return RevisionSerializer(
        source=source,
        allow_null=True,
        help_text="The revision that `previous_rank` is a rank in. Unless its status is"
        " `published`, the year before shows other ranks by now.",
    )


def no_moves_field(**source: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(
        Edition.NoMoves.choices,
        allow_null=True,
        help_text="Why `moves_from` is null: the year before has no edition, was withdrawn at the"
        " time, or was published later.",
        **source,
    )


class AnyEditionSerializer(RevisionSerializer):
    category = serializers.SlugField(source="category.slug")
    published_at = serializers.DateTimeField(
        source="public_time", help_text="Of the live ranking, the start of the day of its refresh."
    )
    cutoff = serializers.DateTimeField(help_text="It counts the reviews dated before this.")
    ranked = serializers.IntegerField(help_text="How many entities it ranks.")
    reviews = serializers.IntegerField(help_text="How many reviews it counts.")
    methodology_set_late = serializers.BooleanField(
        read_only=True,
        help_text="Whether the methodology, or a list's recipe, was chosen in or after this year.",
    )
    backfilled = serializers.BooleanField(help_text="Published from reviews imported later.")
    correction = serializers.CharField(help_text="Why it replaced the revision before it.")
    earlier_revisions = RevisionSerializer(many=True, help_text="Of this year, from the first on.")
    methodology_differs = serializers.SerializerMethodField(
        help_text="Whether an earlier revision had another C, rule for m, half-life or recipe.",
    )
    moves_from = moves_from_field("previous")
    no_moves = no_moves_field()
    page = PageLink()

    def get_methodology_differs(self, edition: Edition) -> bool:
        return bool(edition.revisions_ranked_otherwise)


class EditionSerializer(AnyEditionSerializer):
    """A category's star ranking for one year. Only the live one is ever replaced."""

    prior_weight = serializers.FloatField(help_text="C.")
    prior_mean = serializers.FloatField(help_text="m.")
    methodology = MethodologySerializer()


class EntityNameSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    external_id = serializers.CharField(help_text="The site owner's own id for it.")
    name = serializers.CharField()
    city = serializers.CharField()
    region = serializers.CharField()
    page = IdLink("entity-short", help_text="Its web page. This address survives a rename.")


class PlacingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="In the whole category. Ties share one: 1, 2, 2, 4.")
    previous_rank = serializers.IntegerField(
        allow_null=True, help_text="In the year before, in the revision that `moves_from` names."
    )


class StandingSerializer(PlacingSerializer):
    score = serializers.FloatField(help_text="The Bayesian average.")
    low = serializers.FloatField(help_text="The lower end of the score's 90% interval.")
    high = serializers.FloatField(help_text="The upper end.")
    mean = serializers.FloatField(help_text="The plain mean.")
    reviews = serializers.IntegerField()


class RowSerializer(PlacingSerializer):
    # Of the star ranking or a list. The context has the `edition`, and `local_ranks` by position.

    local_rank = serializers.IntegerField(
        required=False, help_text="Only under a filter: its rank among the rows that pass."
    )
    entity = EntityNameSerializer(allow_null=True, help_text="Null if it has been removed.")

    own_columns: tuple[str, ...]

    @classmethod
    def columns(cls, standings: QuerySet[Any]) -> QuerySet[Any]:
        """What `to_representation` reads. With models and fields, a page takes twice as long."""
        numbers = ("position", "rank", "score", "previous_rank", *cls.own_columns)
        names = ("entity__external_id", "entity__name", "entity__city", "entity__region")
        return standings.values_list(*numbers, "entity_id", *names, named=True)

    def own_fields(self, row: Any) -> dict[str, Any]:
        raise NotImplementedError

    def to_representation(self, row: Any) -> dict[str, Any]:
        entity: Any = self.fields["entity"]
        local_rank = self.context["local_ranks"].get(row.position)
        return {
            "rank": row.rank,
            **({"local_rank": local_rank} if local_rank else {}),
            "score": row.score,
            **self.own_fields(row),
            "previous_rank": row.previous_rank,
            "entity": row.entity_id
            and {
                "id": row.entity_id,
                "external_id": row.entity__external_id,
                "name": row.entity__name,
                "city": row.entity__city,
                "region": row.entity__region,
                "page": entity.fields["page"].to_representation(row.entity_id),
            },
        }


class RankingRowSerializer(StandingSerializer, RowSerializer):
    own_columns = ("low", "high", "total", "reviews")

    def own_fields(self, row: Any) -> dict[str, Any]:
        mean = row.total / row.reviews
        return {"low": row.low, "high": row.high, "mean": mean, "reviews": row.reviews}


class RankingSerializer(serializers.Serializer[Any]):
    edition = EditionSerializer()
    next = serializers.URLField(allow_null=True, help_text="The next page; null on the last.")
    results = RankingRowSerializer(many=True)
