from django.conf import settings
from django.db import models
from django.utils import timezone


class StaffAction(models.Model):
    """One line of the log of what staff did. It is only ever added to."""

    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, related_name="+", on_delete=models.SET_NULL
    )
    action = models.CharField(max_length=100)
    target = models.TextField()
    reason = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.action}: {self.target}"
