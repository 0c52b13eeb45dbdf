from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail, ValidationError

from rankings.api.paging import PageQuery
from rankings.api.parsing import BodySerializer
from rankings.api.serializers.replies import ReplySerializer
from rankings.models import Report, Review
from rankings.models.drive import Label
from rankings.models.moderation import Reason
from rankings.queries.reviews.filters import LONGEST_SEARCH, Tone
from rankings.queries.reviews.listing import Sort

_RELATION = "The key of one of its category's `relations`."


@extend_schema_field(str)
class RelationField(serializers.Field[Any, Any, Any, Any]):
    """Takes any value, because the view knows the category and calls `check_relation`."""

    def to_internal_value(self, data: Any) -> Any:
        return data


def check_relation(given: Mapping[str, Any], keys: Collection[str]) -> None:
    if given.get("relation", "") not in ["", *keys]:
        advice = f"Use one of: {', '.join(keys)}." if keys else "This category has none."
        problem = ErrorDetail(f"Unknown relation. {advice}", code="invalid_choice")
        raise ValidationError({"relation": [problem]})


class ReviewQuery(PageQuery):
    sort = serializers.ChoiceField(Sort.choices, default=Sort.NEWEST.value)
    rating = serializers.IntegerField(required=False, min_value=1, max_value=5)
    tone = serializers.ChoiceField(
        Tone.choices, required=False, help_text="`positive` is 4 and 5 stars; `critical`, 1 and 2."
    )
    relation = RelationField(required=False, help_text=_RELATION)
    label = serializers.ChoiceField(Label.choices, required=False)  # type: ignore[assignment]
    q = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=LONGEST_SEARCH,
        help_text='Words, or "a phrase", that must all be in the title or the text.',
    )


class ReviewSerializer(serializers.Serializer[Review]):
    id = serializers.IntegerField()
    entity = serializers.IntegerField(source="entity_id")
    rating = serializers.IntegerField(min_value=1, max_value=5)
    answers = serializers.SerializerMethodField(help_text="Stars, by each question's slug.")
    title = serializers.CharField()
    text = serializers.CharField(help_text="Plain text. Escape it before you put it in a page.")
    author = serializers.CharField(source="byline", help_text='A display name, or "Anonymous".')
    relation = serializers.CharField(allow_blank=True, help_text=f"{_RELATION} May be empty.")
    # The day alone: with the instant, a school's own logs could name an anonymous author.
    written_on = serializers.SerializerMethodField()
    edited = serializers.SerializerMethodField()
    imported = serializers.BooleanField(source="is_imported")
    label = serializers.ChoiceField(  # type: ignore[assignment]
        Label.choices,
        allow_null=True,
        help_text="\n".join(f"- `{each}`: {each.explanation}" for each in Label),
    )
    helpful_votes = serializers.IntegerField()
    reply = ReplySerializer(source="shown_reply", allow_null=True, help_text="The entity's.")

    def get_answers(self, review: Review) -> dict[str, int]:
        return {answer.question.slug: answer.rating for answer in review.given_answers}

    def get_written_on(self, review: Review) -> date:
        return timezone.localdate(review.written_at)

    def get_edited(self, review: Review) -> bool:
        return review.edited_at is not None


class OwnReviewSerializer(ReviewSerializer):
    """A review as its author sees it."""

    anonymous = serializers.BooleanField()
    status = serializers.ChoiceField(
        Review.Status.choices, help_text="Only a visible review is shown and counted."
    )
    explanation = serializers.SerializerMethodField(help_text="Why it is held or hidden.")

    def get_explanation(self, review: Review) -> str:
        if review.status == Review.Status.VISIBLE or not hasattr(review, "screening"):
            return ""
        return review.screening.explanation


class ReviewContentSerializer(BodySerializer, serializers.ModelSerializer[Review]):
    """A field that is left out keeps its value, so an edit never unmasks an anonymous review."""

    echoes = OwnReviewSerializer

    relation = RelationField(required=False, help_text=f"{_RELATION} May be empty.")
    answers = serializers.DictField(
        child=serializers.IntegerField(min_value=1, max_value=5, allow_null=True),
        required=False,
        help_text="Stars by a question's slug. Null removes an answer, and one left out stays.",
    )
    invitation = serializers.CharField(
        required=False,
        max_length=100,
        help_text="The last part of an invitation's link. An edit ignores it.",
    )

    class Meta:
        model = Review
        fields = [*Review.CONTENT, "answers", "invitation"]


class VoteSerializer(serializers.Serializer[Any]):
    helpful = serializers.BooleanField(help_text="Whether your vote is among them.")
    helpful_votes = serializers.IntegerField()


class ReportSerializer(BodySerializer, serializers.ModelSerializer[Report]):
    class Meta:
        model = Report
        fields = ["reason", "note"]
        extra_kwargs = {
            "reason": {"help_text": "\n".join(f"- `{each}`: {each.label}" for each in Reason)}
        }
