from typing import Any

from rest_framework import serializers


class QuestionSerializer(serializers.Serializer[Any]):
    """Something that a review may give stars for, besides its rating."""

    slug = serializers.SlugField()
    label = serializers.CharField()  # type: ignore[assignment]
    retired = serializers.BooleanField(help_text="Whether it is no longer asked.")


class QuestionScoreSerializer(QuestionSerializer):
    """An entity's score from its answers to one question."""

    score = serializers.FloatField(source="now.value", allow_null=True)
    low = serializers.FloatField(source="now.low", allow_null=True)
    high = serializers.FloatField(source="now.high", allow_null=True)
    mean = serializers.FloatField(source="now.mean", allow_null=True)
    answers = serializers.IntegerField(source="answer_count")
