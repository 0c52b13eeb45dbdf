import math
from dataclasses import replace
from typing import Self

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Case, Exists, OuterRef, Q, Subquery, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from rankings.models.category import Category
from rankings.scoring.ranking import Rules
from rankings.scoring.score import FEWEST_MEANS, NEUTRAL_RATING
from rankings.years import FIRST_YEAR, current_year, year_of

MOST_YEARS_AHEAD = 5
AVERAGE_EXPLAINED = (
    f"the average of the reviewed entities' plain means, padded to {FEWEST_MEANS} with means of"
    f" {NEUTRAL_RATING:g} while there are fewer"
)


def validate_positive(value: float) -> None:
    if not 0 < value < math.inf:
        raise ValidationError("Give a finite number above 0.")


def validate_rating(value: float) -> None:
    if not 1 <= value <= 5:
        raise ValidationError("Give a number from 1 to 5.")


def validate_start(year: int) -> None:
    latest = current_year() + MOST_YEARS_AHEAD
    if not FIRST_YEAR <= year <= latest:
        raise ValidationError(
            f"Give a year from {FIRST_YEAR} to {latest}. A change can be scheduled up to"
            f" {MOST_YEARS_AHEAD} years ahead."
        )


class MethodologyQuerySet(models.QuerySet["Methodology"]):
    def effective(self) -> Self:
        """The versions that govern some year: neither replaced nor cancelled.

        Cancelling a version does not bring back the one that it replaced.
        """
        versions = Methodology.objects.alias(start=Coalesce("from_year", 0))
        newer = versions.filter(
            category=OuterRef("category"),
            start=Coalesce(OuterRef("from_year"), 0),
            pk__gt=OuterRef("pk"),
        )
        return self.filter(~Exists(newer), cancelled_at=None)

    def with_status(self) -> Self:
        """Add `status`, and `to_year`: the last year that it governs, if another takes over."""
        status, this_year = Methodology.Status, current_year()
        effective = Methodology.objects.effective()
        later = effective.filter(
            category=OuterRef("category"), from_year__gt=Coalesce(OuterRef("from_year"), 0)
        )
        next_start = Subquery(later.order_by("from_year").values("from_year")[:1])
        is_effective = Q(pk__in=effective)
        return self.annotate(
            to_year=Case(When(is_effective, then=next_start - 1)),
            status=Case(
                When(cancelled_at__isnull=False, then=Value(status.CANCELLED)),
                When(~is_effective, then=Value(status.REPLACED)),
                When(from_year__gt=this_year, then=Value(status.SCHEDULED)),
                When(to_year__lt=this_year, then=Value(status.ENDED)),
                default=Value(status.IN_FORCE),
            ),
        )


class Methodology(models.Model):
    """One version of how a category is ranked. A change is a new row; no values are edited."""

    class Status(models.TextChoices):
        IN_FORCE = "in_force", "In force"
        SCHEDULED = "scheduled"
        ENDED = "ended"  # A later version has taken over. It still governs its own years.
        REPLACED = "replaced"  # By a newer version with the same start. It governs no year.
        CANCELLED = "cancelled"  # Before it began.

    category = models.ForeignKey(Category, related_name="methodologies", on_delete=models.CASCADE)
    from_year = models.PositiveSmallIntegerField(null=True, blank=True, validators=[validate_start])
    prior_weight = models.FloatField(
        "prior weight (C)",
        default=Rules.prior_weight,
        validators=[validate_positive],
        help_text="How many typical reviews every entity starts with.",
    )
    prior_mean = models.FloatField(
        "prior mean (m)",
        null=True,
        blank=True,
        validators=[validate_rating],
        help_text=f"The rating of those typical reviews. Empty means {AVERAGE_EXPLAINED}.",
    )
    threshold = models.PositiveIntegerField(
        "threshold (T)",
        default=Rules.threshold,
        validators=[MinValueValidator(1), MaxValueValidator(1_000_000)],
        help_text="The fewest reviews that the old method ranks. Only staff see that method.",
    )
    half_life = models.FloatField(
        "half-life",
        null=True,
        blank=True,
        validators=[validate_positive],
        help_text="The years after which a review counts half. Empty means that none fades.",
    )
    reason = models.TextField(max_length=2000, help_text="Shown to the public.")
    is_default = models.BooleanField(default=False, editable=False)
    set_at = models.DateTimeField(default=timezone.now, editable=False)
    set_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        editable=False,
        related_name="+",
        on_delete=models.SET_NULL,
    )
    cancellation = models.TextField(max_length=2000, blank=True, editable=False)
    cancelled_at = models.DateTimeField(null=True, editable=False)

    objects = MethodologyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "methodologies"
        constraints = [
            models.CheckConstraint(condition=Q(prior_weight__gt=0), name="prior_weight_above_0"),
            models.CheckConstraint(condition=Q(half_life__gt=0), name="half_life_above_0"),
            models.CheckConstraint(
                condition=Q(prior_mean__range=(1, 5)), name="prior_mean_is_1_to_5"
            ),
        ]

    def __str__(self) -> str:
        mean = "average" if self.prior_mean is None else f"{self.prior_mean:g}"
        decay = "off" if self.half_life is None else f"{self.half_life:g}"
        return (
            f"C = {self.prior_weight:g}, m = {mean}, T = {self.threshold}, half-life {decay},"
            f" from {self.from_year or 'the start'}"
        )

    @property
    def rules(self) -> Rules:
        return Rules(self.prior_weight, self.prior_mean, self.threshold, self.half_life)

    @property
    def set_late(self) -> bool:
        return self.was_set_late_for(self.from_year)

    def starts_after(self, year: int | None) -> bool:
        return self.from_year is not None and self.from_year > (year or 0)

    def scores_like(self, other: "Methodology") -> bool:
        """Whether the two give the same public ranking, in which T has no part."""
        return replace(self.rules, threshold=other.threshold) == other.rules

    def was_set_late_for(self, year: int | None) -> bool:
        """Whether staff chose it when they could already see reviews of `year`."""
        return not self.is_default and year_of(self.set_at) >= (year or 0)
