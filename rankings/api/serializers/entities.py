from typing import Any

from rest_framework import serializers

from rankings.api.parsing import BodySerializer
from rankings.api.serializers.facts import FactRecordSerializer
from rankings.api.serializers.fields import IdLink
from rankings.api.serializers.questions import QuestionScoreSerializer
from rankings.api.serializers.rankings import (
    EntityNameSerializer,
    PlaceQuery,
    StandingSerializer,
    moves_from_field,
    no_moves_field,
)
from rankings.models import Entity, ListStanding
from rankings.queries.search.entities import MOST_RESULTS
from rankings.queries.search.matching import LONGEST_QUERY
from rankings.tables.errors import BadValue
from rankings.tables.websites import parse_website

_LONGEST_WEBSITE: Any = Entity._meta.get_field("website").max_length


class EntityQuery(PlaceQuery):
    q = serializers.CharField(
        required=False,
        max_length=LONGEST_QUERY,
        help_text=f"A name, alias, place or your id, even misspelt. Finds the best {MOST_RESULTS}.",
    )
    category = serializers.CharField(required=False, help_text="Its slug.")
    external_id = serializers.CharField(required=False)
    reviewed = serializers.BooleanField(required=False, help_text="Whether it has any review.")


class EntitySerializer(EntityNameSerializer):
    """A thing that people review."""

    category = serializers.SlugField(source="category.slug")
    aliases = serializers.ListField(
        source="other_names", child=serializers.CharField(), help_text="Former names too."
    )
    website = serializers.CharField()
    description = serializers.CharField()
    from_representative = serializers.ListField(
        source="their_fields",
        child=serializers.CharField(),
        help_text="Which of `description` and `website` a representative wrote. A PUT or PATCH"
        " leaves those as they are. Their description is Markdown: render it without HTML.",
    )
    closed_since = serializers.IntegerField(
        allow_null=True, help_text="From this year on it is out of the ranking."
    )
    locked = serializers.BooleanField(help_text="Whether it is refusing reviews and edits.")
    url = IdLink("api-entity")


class ListedEntitySerializer(EntitySerializer):
    live = StandingSerializer(allow_null=True, help_text="Its row in the live ranking, if any.")


class HistogramSerializer(serializers.Serializer[Any]):
    """How many reviews gave each rating."""

    def get_fields(self) -> dict[str, Any]:
        return {str(stars): serializers.IntegerField() for stars in range(1, 6)}


class YearSerializer(StandingSerializer):
    year = serializers.IntegerField(source="edition.year")
    year_label = serializers.CharField(source="edition.year_label")
    revision = serializers.IntegerField(source="edition.revision")
    moves_from = moves_from_field("edition.previous")
    no_moves = no_moves_field(source="edition.no_moves")
    provisional = serializers.BooleanField(source="edition.is_live")
    ranked = serializers.IntegerField(source="edition.ranked", help_text="What the rank is out of.")
    rank_after_own_reviews = serializers.IntegerField(
        allow_null=True, help_text="Where its own new reviews took it, from `previous_rank`."
    )
    rank_after_all_reviews = serializers.IntegerField(
        allow_null=True, help_text="Then everyone else's. The rest is a change of method."
    )


class GradeSerializer(serializers.Serializer[Any]):
    """An entity's row in the edition that a list shows first."""

    list = serializers.SlugField(source="edition.ranked_list.slug")
    name = serializers.CharField(source="edition.ranked_list.name")
    year = serializers.IntegerField(source="edition.year")
    year_label = serializers.CharField(source="edition.year_label")
    revision = serializers.IntegerField(source="edition.revision")
    provisional = serializers.BooleanField(source="edition.is_live")
    grade = serializers.SerializerMethodField(help_text="Null in a list too short for grades.")
    rank = serializers.IntegerField()
    ranked = serializers.IntegerField(source="edition.ranked", help_text="What the rank is out of.")
    score = serializers.FloatField()

    def get_grade(self, row: ListStanding) -> str | None:
        return row.grade or None


class EntityDetailSerializer(ListedEntitySerializer):
    """Its score follows each review at once. Its rank waits for the live ranking."""

    score = serializers.FloatField(source="now.value", allow_null=True)
    low = serializers.FloatField(source="now.low", allow_null=True)
    high = serializers.FloatField(source="now.high", allow_null=True)
    mean = serializers.FloatField(source="now.mean", allow_null=True)
    reviews = serializers.IntegerField(source="review_count")
    histogram = HistogramSerializer()
    history = YearSerializer(many=True, help_text="Each published year, then the live ranking.")
    grades = GradeSerializer(many=True, help_text="One for each list that it is on.")
    questions = QuestionScoreSerializer(many=True, help_text="Those asked, or answered for it.")
    facts = FactRecordSerializer(many=True, help_text="One for each of the category's facts.")


class ExternalId(BodySerializer, serializers.ModelSerializer[Entity]):
    class Meta:
        model = Entity
        fields = ["external_id"]
        extra_kwargs = {"external_id": {"allow_blank": False}}


class EntityValuesSerializer(BodySerializer, serializers.ModelSerializer[Entity]):
    """A field that is left out keeps its value."""

    echoes = EntityDetailSerializer

    # Plain text, since the model's field refuses an address without a scheme.
    website = serializers.CharField(required=False, allow_blank=True, max_length=_LONGEST_WEBSITE)
    aliases = serializers.ListField(
        required=False,
        child=serializers.CharField(),
        help_text="Replaces its other names. Those from renaming and merging stay.",
    )

    class Meta:
        model = Entity
        fields = ["name", "aliases", "city", "region", "website", "description", "closed_since"]
        extra_kwargs = {"closed_since": {"help_text": None}}

    def validate_website(self, text: str) -> str:
        try:
            return parse_website(text)
        except BadValue as error:
            raise serializers.ValidationError(str(error)) from None
