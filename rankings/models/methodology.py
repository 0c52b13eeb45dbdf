import math
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q

from rankings.models.category import Category
from rankings.models.version import Version, VersionQuerySet
from rankings.models.version import validate_start as validate_start  # Migrations name it here.
from rankings.scoring.ranking import Rules
from rankings.scoring.score import FEWEST_MEANS, NEUTRAL_RATING
from rankings.years import Calendar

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


class Methodology(Version):
    """One version of how a category is ranked."""

    governs = "category"
    month_field = "category__year_starts"

    category = models.ForeignKey(Category, related_name="methodologies", on_delete=models.CASCADE)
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
    is_default = models.BooleanField(default=False, editable=False)

    objects = VersionQuerySet["Methodology"].as_manager()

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
            f" from {self.from_label or 'the start'}"
        )

    @property
    def rules(self) -> Rules:
        return Rules(self.prior_weight, self.prior_mean, self.threshold, self.half_life)

    def scores_like(self, other: "Methodology") -> bool:
        """Whether the two give the same public ranking, in which T has no part."""
        return replace(self.rules, threshold=other.threshold) == other.rules

    def was_set_late_for(self, year: int | None, calendar: Calendar | None = None) -> bool:
        return not self.is_default and super().was_set_late_for(year, calendar)
