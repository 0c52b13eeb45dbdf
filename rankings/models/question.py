from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q

from rankings.models.category import Category
from rankings.models.review import Review

MOST_QUESTIONS = 12  # That a category asks at one time.


class QuestionQuerySet(models.QuerySet["Question"]):
    def asked(self) -> Self:
        return self.filter(retired=False)


class Question(models.Model):
    """Something further that a category's reviewers may give stars for, such as Teaching."""

    category = models.ForeignKey(
        Category, related_name="questions", on_delete=models.CASCADE, db_index=False
    )
    slug = models.SlugField(db_index=False, help_text="In files, commands and the API: teaching.")
    label = models.CharField(max_length=200, help_text="As reviewers read it: Teaching.")
    position = models.PositiveSmallIntegerField(default=0, help_text="The lowest comes first.")
    retired = models.BooleanField(
        default=False, help_text="No longer asked. Its answers and its part in editions stay."
    )

    objects = QuestionQuerySet.as_manager()

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["category", "slug"],
                name="question_slug_is_unique",
                violation_error_message="Another question in this category has that slug.",
            )
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def key(self) -> str:
        """Its name among columns and factors."""
        return f"question:{self.slug}"


class AnswerQuerySet(models.QuerySet["Answer"]):
    def in_order(self) -> Self:
        """With their questions, as those are asked."""
        return self.select_related("question").order_by("question")


class Answer(models.Model):
    """The stars that a review gives for one question. It counts while its review does."""

    pk = models.CompositePrimaryKey("review", "question")
    review = models.ForeignKey(
        Review, related_name="answers", on_delete=models.CASCADE, db_index=False
    )
    question = models.ForeignKey(
        Question, related_name="answers", on_delete=models.CASCADE, db_index=False
    )
    rating = models.PositiveSmallIntegerField(
        validators=[MinValueValidator(1), MaxValueValidator(5)]
    )

    objects = AnswerQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.CheckConstraint(condition=Q(rating__range=(1, 5)), name="answer_is_1_to_5")
        ]
