import math

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from rankings.models.category import Category
from rankings.scoring.ranking import Rules
from rankings.years import FIRST_YEAR, LAST_YEAR, year_of


def validate_positive(value: float) -> None:
    if not 0 < value < math.inf:
        raise ValidationError("Give a finite number above 0.")


def validate_rating(value: float) -> None:
    if not 1 <= value <= 5:
        raise ValidationError("Give a number from 1 to 5.")


class MethodologyQuerySet(models.QuerySet["Methodology"]):
    def in_force(self, year: int | None) -> "Methodology":
        """The version that `year` uses; with None, the one that applies from the start."""
        applying = self.filter(Q(from_year=None) | Q(from_year__lte=year or 0))
        return applying.order_by(F("from_year").desc(nulls_last=True), "-pk")[0]


class Methodology(models.Model):
    """One version of how a category is ranked. A change is a new row; none is ever edited."""

    category = models.ForeignKey(Category, related_name="methodologies", on_delete=models.CASCADE)
    from_year = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(FIRST_YEAR), MaxValueValidator(LAST_YEAR)],
    )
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
        help_text="The rating of those typical reviews. Empty follows the category's average.",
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

    def was_set_late_for(self, year: int | None) -> bool:
        """Whether staff chose it when they could already see reviews of `year`."""
        return not self.is_default and year_of(self.set_at) >= (year or 0)
