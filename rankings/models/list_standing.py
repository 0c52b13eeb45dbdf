import numpy as np
from django.db import models
from numpy.typing import NDArray

from rankings.models.edition import Edition
from rankings.models.entity import Entity

# What a standing stores of each factor. Editions keep these bytes for good.
FACTOR_INPUTS = np.dtype(
    [
        ("value", "<f8"),  # The fact's mean, or the score. NaN if it is missing.
        ("points", "<f8"),
        ("weighted_count", "<f8"),  # With the next, what a score follows from. 0 for a fact.
        ("weighted_total", "<f8"),
        ("count", "<u4"),  # Of ratings, or of the years that were averaged.
        ("year", "<u2"),  # Of a fact's latest value. 0 if that is undated, and for a score.
    ]
)


class ListStanding(models.Model):
    """One row of a list's edition, with the inputs to recompute it. See `Standing`."""

    pk = models.CompositePrimaryKey("edition", "position")
    edition = models.ForeignKey(
        Edition, related_name="list_standings", on_delete=models.CASCADE, db_index=False
    )
    position = models.PositiveIntegerField()  # From 1, without gaps: any page is an index range.
    entity = models.ForeignKey(
        Entity, null=True, related_name="list_standings", on_delete=models.SET_NULL, db_index=False
    )
    rank = models.PositiveIntegerField()
    previous_rank = models.PositiveIntegerField(null=True)
    score = models.FloatField()
    grade = models.CharField(max_length=2, blank=True)
    best_rank = models.PositiveIntegerField()
    worst_rank = models.PositiveIntegerField()
    # `FACTOR_INPUTS` for each factor. A row for each would make publishing eight times the work.
    packed_inputs = models.BinaryField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["entity", "edition"], name="one_list_standing_an_entity"
            )
        ]

    @property
    def inputs(self) -> NDArray[np.void]:
        """A record for each of the recipe's factors, in their order."""
        return np.frombuffer(self.packed_inputs, dtype=FACTOR_INPUTS)
