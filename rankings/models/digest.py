from django.db import models

from rankings.models.claim import Claim


class Digest(models.Model):
    """How far a representative's daily mail has come through one entity's reviews."""

    claim = models.OneToOneField(
        Claim, primary_key=True, related_name="digest", on_delete=models.CASCADE
    )
    day = models.DateField()  # The last one that was dealt with, with a mail or without.
    # Every review up to this id has had its turn, but for those whose ids are `put_off`.
    last_review = models.BigIntegerField()
    put_off = models.JSONField(default=list)

    class Meta:
        default_permissions = ()
