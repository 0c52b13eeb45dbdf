from django.db import models

from rankings.models.edition import Edition
from rankings.models.entity import Entity


class Standing(models.Model):
    """One row of an edition, with the inputs to recompute it.

    On PostgreSQL, triggers do the work of its foreign keys, and check a new row at once.
    """

    pk = models.CompositePrimaryKey("edition", "position")
    edition = models.ForeignKey(
        Edition, related_name="standings", on_delete=models.CASCADE, db_index=False
    )
    position = models.PositiveIntegerField()  # From 1, without gaps: any page is an index range.
    entity = models.ForeignKey(
        Entity, null=True, related_name="standings", on_delete=models.SET_NULL, db_index=False
    )
    rank = models.PositiveIntegerField()
    score = models.FloatField()
    low = models.FloatField()
    high = models.FloatField()
    threshold_rank = models.PositiveIntegerField(null=True)  # For staff alone.

    # The steps from last year's rank to this one. A newly ranked entity has none.
    previous_rank = models.PositiveIntegerField(null=True)
    rank_after_own_reviews = models.PositiveIntegerField(null=True)
    rank_after_all_reviews = models.PositiveIntegerField(null=True)

    # The count, sum and sum of squares of its ratings; then the same under time decay.
    reviews = models.PositiveIntegerField()
    total = models.PositiveIntegerField()
    squares = models.PositiveIntegerField()
    weighted_reviews = models.FloatField()
    weighted_total = models.FloatField()
    weighted_squares = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entity", "edition"], name="one_standing_an_entity")
        ]

    @property
    def value(self) -> float:
        """So that it can stand in for a score of today."""
        return self.score

    @property
    def mean(self) -> float:
        return self.total / self.reviews
