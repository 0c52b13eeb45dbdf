from collections.abc import Iterable

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext

from rankings.models.fact import Fact
from rankings.models.question import Question
from rankings.models.ranked_list import RankedList
from rankings.models.version import Version, VersionQuerySet

MOST_FACTORS = 20
REVIEWS = "reviews"  # The review score's name among factors.


class Recipe(Version):
    """One version of how a list is ranked."""

    governs = "ranked_list"
    month_field = "ranked_list__category__year_starts"

    ranked_list = models.ForeignKey(RankedList, related_name="recipes", on_delete=models.CASCADE)
    years_averaged = models.PositiveSmallIntegerField(
        default=3,
        validators=[MinValueValidator(1), MaxValueValidator(5)],
        help_text="A fact counts as its mean over this many years, ending with its latest.",
    )

    objects = VersionQuerySet["Recipe"].as_manager()

    def __str__(self) -> str:
        return (
            f"{', '.join(map(str, self.factors.all()))}; years averaged: {self.years_averaged};"
            f" from {self.from_label or 'the start'}"
        )

    @property
    def uses_ratings(self) -> bool:
        """Whether the review score or a question is a factor."""
        return any(factor.fact_id is None for factor in self.factors.all())

    @property
    def uses_facts(self) -> bool:
        return any(factor.fact_id for factor in self.factors.all())

    @property
    def what_counts(self) -> object:
        return what_counts(self.factors.all(), self.conditions.all(), self.years_averaged)


class Factor(models.Model):
    """A part of a list's score: a question's score, a number fact, or else the review score."""

    recipe = models.ForeignKey(Recipe, related_name="factors", on_delete=models.CASCADE)
    question = models.ForeignKey(
        Question, null=True, blank=True, related_name="factors", on_delete=models.RESTRICT
    )
    fact = models.ForeignKey(
        Fact, null=True, blank=True, related_name="factors", on_delete=models.RESTRICT
    )
    percent = models.FloatField()
    low_is_better = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]  # As they were given. Standings store their inputs in this order.
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                condition=Q(question=None) | Q(fact=None), name="factor_has_one_source"
            ),
            models.CheckConstraint(
                condition=Q(percent__gt=0, percent__lte=100), name="factor_is_a_percentage"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.label} {self.percent:g}%" + (
            " (low is better)" if self.low_is_better else ""
        )

    @property
    def key(self) -> str:
        source = self.fact or self.question
        return source.key if source else REVIEWS

    @property
    def label(self) -> str:
        source = self.fact or self.question
        return source.label if source else gettext("Review score")


class Condition(models.Model):
    """What an entity's latest value of one fact must be, for it to be on a list."""

    recipe = models.ForeignKey(Recipe, related_name="conditions", on_delete=models.CASCADE)
    fact = models.ForeignKey(Fact, related_name="conditions", on_delete=models.RESTRICT)
    minimum = models.FloatField(null=True, blank=True)
    maximum = models.FloatField(null=True, blank=True)
    choices = models.JSONField(default=list, blank=True)  # Any one of these will do.

    class Meta:
        ordering = ["pk"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["recipe", "fact"], name="one_condition_a_fact")
        ]


def what_counts(factors: Iterable[Factor], conditions: Iterable[Condition], years: int) -> object:
    """Equal for two recipes that rank alike, in whatever order they name their parts."""
    return (
        {(each.question_id, each.fact_id, each.percent, each.low_is_better) for each in factors},
        {each.fact_id: (each.minimum, each.maximum, set(each.choices)) for each in conditions},
        years,
    )
