from typing import Any, Self

from django.conf import settings
from django.core.validators import URLValidator
from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rankings.models.category import Category
from rankings.models.entity import Entity
from rankings.models.review import Review, ReviewQuerySet


class Reason(models.TextChoices):
    """Why a review or a reply is reported or hidden. Each fits five stars as well as one."""

    SPAM = "spam", _("Spam or advertising")
    FAKE = "fake", _("Not a real experience, or part of a campaign")
    CONFLICT = "conflict", _("Conflict of interest")
    ABUSE = "abuse", _("Harassment, threats or hate")
    PERSONAL = "personal", _("Personal information about someone")
    OFF_TOPIC = "off_topic", _("About something else")
    ILLEGAL = "illegal", _("Unlawful content")


class Screening(models.Model):
    """Why a review was held or hidden.

    It outlasts a review that is deleted in that state, so that its author's next one is held.
    """

    class Hold(models.TextChoices):
        BURST = "burst", _("It came among unusually many reviews from new accounts.")
        RESUBMITTED = "resubmitted", _("An earlier version of it was held or hidden.")

    review = models.OneToOneField(
        Review, null=True, related_name="screening", on_delete=models.SET_NULL
    )
    entity = models.ForeignKey(Entity, related_name="+", on_delete=models.CASCADE)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, related_name="+", on_delete=models.CASCADE
    )
    hold = models.CharField(max_length=20, choices=Hold, blank=True)  # Set until staff decide.
    reason = models.CharField(max_length=20, choices=Reason, blank=True)
    # Hidden only by a suspension, so it is put back when that is lifted.
    with_account = models.BooleanField(default=False)
    # That it is not shown could tell who wrote an anonymous review, so no other staff see it.
    for_superusers = models.BooleanField(default=False)
    was_anonymous = models.BooleanField(null=True)  # Set when the review is deleted.

    class Meta:
        indexes = [
            models.Index(fields=["entity"], condition=~Q(hold=""), name="screening_on_hold"),
            models.Index(
                fields=["review"], condition=Q(for_superusers=True), name="screening_for_superusers"
            ),
        ]

    @property
    def explanation(self) -> str:
        """For the review's author."""
        if self.with_account:
            return gettext("Part of a suspension")
        return self.get_hold_display() or self.get_reason_display()


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> Self:
        return self.filter(outcome="")

    def of(self, rows: models.QuerySet[Any]) -> Self:
        """Of these reviews, or of these replies."""
        return self.filter(**{f"{rows.model._meta.model_name}__in": rows})

    def under(self, reviews: ReviewQuerySet) -> Self:
        """Of these reviews, and of the replies to them."""
        return self.alias(under=Coalesce("review", "reply__review")).filter(under__in=reviews)


class Report(models.Model):
    """A reader's request that staff look at a review or a reply. By itself it changes nothing."""

    class Outcome(models.TextChoices):
        HIDDEN = "hidden"
        KEPT = "kept"
        RESTORED = "restored"  # Hidden, and later shown again.

    review = models.ForeignKey(
        Review,
        null=True,
        blank=True,
        related_name="reports",
        on_delete=models.CASCADE,
        db_index=False,
    )
    reply = models.ForeignKey(
        "rankings.Reply",
        null=True,
        blank=True,
        related_name="reports",
        on_delete=models.CASCADE,
        db_index=False,
    )
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, related_name="reports", on_delete=models.CASCADE
    )
    reason = models.CharField(_("reason"), max_length=20, choices=Reason)
    note = models.TextField(_("note"), max_length=1000, blank=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = ReportQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["review"], condition=Q(outcome=""), name="report_is_open")]
        constraints = [
            models.UniqueConstraint(fields=["review", "reporter"], name="one_report_a_reader"),
            models.UniqueConstraint(fields=["reply", "reporter"], name="one_reply_report_a_reader"),
            models.CheckConstraint(
                condition=Q(review=None) ^ Q(reply=None), name="report_is_of_one_thing"
            ),
        ]


class Suggestion(models.Model):
    """An entity that a visitor misses. The row goes once staff have decided."""

    category = models.ForeignKey(Category, related_name="+", on_delete=models.CASCADE)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, related_name="suggestions", on_delete=models.CASCADE
    )
    name = models.CharField(_("name"), max_length=300)
    city = models.CharField(_("city"), max_length=200, blank=True)
    region = models.CharField(_("region"), max_length=200, blank=True)
    website = models.URLField(
        _("website"),
        max_length=1000,
        blank=True,
        validators=[URLValidator(schemes=["http", "https"])],
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Suggestion {self.pk}"
