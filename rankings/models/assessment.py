from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from rankings.models.category import Category


class Assessment(models.Model):
    """A time that staff weighed a category's C and kept it. A change is a `Methodology`."""

    category = models.ForeignKey(Category, related_name="assessments", on_delete=models.CASCADE)
    prior_weight = models.FloatField("prior weight (C)")
    note = models.TextField(max_length=2000, blank=True)
    at = models.DateTimeField(default=timezone.now)
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, related_name="+", on_delete=models.SET_NULL
    )

    @property
    def is_stale(self) -> bool:
        return timezone.now() - self.at > timedelta(days=365)
