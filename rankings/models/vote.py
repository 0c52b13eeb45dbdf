from django.conf import settings
from django.db import models

from rankings.models.review import Review


class Vote(models.Model):
    """One person found one review helpful. It orders reviews, and never touches a score."""

    review = models.ForeignKey(
        Review, related_name="votes", on_delete=models.CASCADE, db_index=False
    )
    # Protected, because a cascade would take the vote and leave it in the review's count.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, related_name="votes", on_delete=models.PROTECT
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["review", "user"], name="one_vote_a_user")]
