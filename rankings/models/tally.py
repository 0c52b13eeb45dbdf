from functools import reduce
from operator import add

from django.db import models

from rankings.models.entity import Entity
from rankings.models.question import Question

STAR_FIELDS = ("stars_1", "stars_2", "stars_3", "stars_4", "stars_5")
REVIEW_COUNT = reduce(add, map(models.F, STAR_FIELDS))  # Of one tally.


class StarCounts(models.Model):
    """How many visible reviews of one entity, written in one year, gave each number of stars.

    It changes in the review's own transaction, and is deleted when it falls to nothing.
    """

    year = models.PositiveSmallIntegerField()
    stars_1 = models.PositiveIntegerField()
    stars_2 = models.PositiveIntegerField()
    stars_3 = models.PositiveIntegerField()
    stars_4 = models.PositiveIntegerField()
    stars_5 = models.PositiveIntegerField()
    # When the site first counted one of these. An import brings old reviews on a later day.
    counted_since = models.DateTimeField()

    class Meta:
        abstract = True


class Tally(StarCounts):
    """The star counts of the reviews' own ratings."""

    pk = models.CompositePrimaryKey("entity", "year")
    entity = models.ForeignKey(
        Entity, related_name="tallies", on_delete=models.CASCADE, db_index=False
    )

    class Meta:
        verbose_name_plural = "tallies"


class AnswerTally(StarCounts):
    """The star counts of the reviews' answers to one question."""

    pk = models.CompositePrimaryKey("entity", "question", "year")
    entity = models.ForeignKey(
        Entity, related_name="answer_tallies", on_delete=models.CASCADE, db_index=False
    )
    question = models.ForeignKey(Question, related_name="tallies", on_delete=models.CASCADE)

    class Meta:
        default_permissions = ()
