import hashlib
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone


def digest_of(secret: str) -> str:
    # A secret is 192 or more random bits, so it needs neither a salt nor a slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()


class ApiTokenQuerySet(models.QuerySet["ApiToken"]):
    def unexpired(self) -> Self:
        return self.filter(expires_at__gt=timezone.now())


class ApiToken(models.Model):
    """Lets a program act as one person in the API. The secret itself is never stored."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, related_name="api_tokens", on_delete=models.CASCADE
    )
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    # Chosen when it is made, so that a promotion gives no power to tokens made before it.
    for_staff = models.BooleanField(default=False)
    made_with_second_factor = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    last_used_on = models.DateField(null=True)

    objects = ApiTokenQuerySet.as_manager()

    class Meta:
        default_permissions = ()  # Nobody manages another person's tokens.
        constraints = [
            models.UniqueConstraint(fields=["user", "name"], name="token_name_is_unique")
        ]
