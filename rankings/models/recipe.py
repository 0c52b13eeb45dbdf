from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from rankings.models.fact import Fact
from rankings.models.methodology import validate_start
from rankings.models.question import Question
from rankings.models.ranked_list import RankedList

MOST_FACTORS = 20
REVIEWS = "reviews"  # The review score's name among factors.


class Recipe(models.Model):
    """One version of how a list is ranked. A change is a new row; no values are edited."""

    ranked_list = models.ForeignKey(RankedList, related_name="recipes", on_delete=models.CASCADE)
    from_year = models.PositiveSmallIntegerField(null=True, blank=True, validators=[validate_start])
    years_averaged = models.PositiveSmallIntegerField(
        default=3,
        validators=[MinValueValidator(1), MaxValueValidator(5)],
        help_text="A fact counts as its mean over this many years, ending with its latest.",
    )
    reason = models.TextField(max_length=2000, help_text="Shown to the public.")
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
