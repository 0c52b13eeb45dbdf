from typing import Any, NoReturn

from django.conf import settings
from django.db import models
from django.utils import timezone


def _refuse(*args: Any, **kwargs: Any) -> NoReturn:
    raise TypeError("The staff log is only added to.")


class StaffActionQuerySet(models.QuerySet["StaffAction"]):
    update = delete = _refuse


class StaffAction(models.Model):
    """One line of the log of what staff did.

    It is only ever added to, so it names reviews and accounts by number, and never quotes them.
    """

    at = models.DateTimeField("when", default=timezone.now)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, related_name="+", on_delete=models.SET_NULL
    )
    actor_number = models.BigIntegerField(null=True)  # Outlasts the actor's account.
    action = models.CharField(max_length=100)
    target = models.TextField()
    # Its name at the time. It tells entities of one name apart, and outlasts the category.
    category = models.CharField(max_length=100, blank=True, db_default="")
    reason = models.TextField(blank=True)
    for_superusers = models.BooleanField(default=False)  # No other staff see it.

    objects = StaffActionQuerySet.as_manager()

    class Meta:
        verbose_name = "staff log entry"
        verbose_name_plural = "staff log"
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"{self.action}: {self.target}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            _refuse()
        super().save(*args, **kwargs)

    delete = _refuse
