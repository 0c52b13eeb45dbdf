from datetime import date

from django.utils import timezone
from rest_framework import serializers

from rankings.api.parsing import BodySerializer
from rankings.models import Reply


class ReplySerializer(serializers.Serializer[Reply]):
    text = serializers.CharField(help_text="Plain text. Escape it before you put it in a page.")
    written_on = serializers.SerializerMethodField()
    edited = serializers.SerializerMethodField()
    review_edited_since = serializers.BooleanField(help_text="Whether the review changed after it.")

    def get_written_on(self, reply: Reply) -> date:
        return timezone.localdate(reply.written_at)

    def get_edited(self, reply: Reply) -> bool:
        return reply.edited_at is not None


class OwnReplySerializer(ReplySerializer):
    """A reply as the entity's representatives see it."""

    version = serializers.IntegerField(help_text="Rises with each change of the text.")
    status = serializers.ChoiceField(Reply.Status.choices, help_text="Only a visible one is shown.")
    explanation = serializers.CharField(help_text="Why it is held or hidden.")


class ReplyContentSerializer(BodySerializer, serializers.ModelSerializer[Reply]):
    echoes = OwnReplySerializer

    version = serializers.IntegerField(
        required=False,
        min_value=0,
        help_text="That of the reply which you read. You need it to replace a colleague's.",
    )

    class Meta:
        model = Reply
        fields = ["text", "version"]
