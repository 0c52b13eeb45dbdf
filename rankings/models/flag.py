from django.db import models
from django.db.models import Q

from rankings.models.review import Review


class Flag(models.Model):
    """That a review may be part of a campaign, or that a moderator has approved it."""

    review = models.OneToOneField(
        Review, primary_key=True, related_name="flag", on_delete=models.CASCADE
    )
    # Empty until a moderator decides. With any other rating, the review can be flagged again.
    approved_rating = models.PositiveSmallIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["review"], condition=Q(approved_rating=None), name="flag_is_open")
        ]
