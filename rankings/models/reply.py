import hashlib
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rankings.models.moderation import Reason
from rankings.models.review import Review


def fingerprint(review: Review) -> str:
    """Of what a reply answers. An import can change that without setting `edited_at`."""
    content = f"{review.rating}\0{review.title}\0{review.text}"
    return hashlib.sha256(content.encode()).hexdigest()[:16]


class ReplyQuerySet(models.QuerySet["Reply"]):
    def posted(self) -> Self:
        return self.exclude(text="")

    def visible(self) -> Self:
        """The only replies that the public sees."""
        return self.posted().filter(
            status=Review.Status.VISIBLE, review__status=Review.Status.VISIBLE
        )


class Reply(models.Model):
    """An entity's one public answer to a review.

    Removing it empties its text and keeps the row. So posting again neither tells the reviewer a
    second time nor undoes a moderator's decision.
    """

    Status = Review.Status

    review = models.OneToOneField(Review, related_name="reply", on_delete=models.CASCADE)
    # The representative who last wrote it. The public sees only the entity's name.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        related_name="replies",
        on_delete=models.SET_NULL,
    )
    text = models.TextField(_("reply"), max_length=5000)
    version = models.PositiveIntegerField(default=0)  # Rises with each change of the text.
    answered = models.CharField(max_length=16)  # The review's `fingerprint` at that change.
    written_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.VISIBLE, db_index=True)
    reason = models.CharField(max_length=20, choices=Reason, blank=True)  # Why it was hidden.
    # Hidden only by a suspension, so it is put back when that is lifted.
    with_account = models.BooleanField(default=False)

    objects = ReplyQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        verbose_name_plural = "replies"

    def __str__(self) -> str:
        return f"Reply {self.pk}"

    @property
    def is_shown(self) -> bool:
        return bool(self.text) and self.status == self.review.status == self.Status.VISIBLE

    @property
    def review_edited_since(self) -> bool:
        edited_at = self.review.edited_at
        is_later = edited_at is not None and edited_at > (self.edited_at or self.written_at)
        return is_later or self.answered != fingerprint(self.review)

    @property
    def explanation(self) -> str:
        """Why it is not shown, for the entity's representatives."""
        if self.with_account:
            return gettext("Part of a suspension")
        if self.status == self.Status.HELD:
            return gettext("It is shown once a moderator has read it.")
        return self.get_reason_display()
