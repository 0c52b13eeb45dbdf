from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

_KEPT_FOR = timedelta(days=7)  # Longer than a mailed link, so that a second one still finds it.


class SignUpDraftQuerySet(models.QuerySet["SignUpDraft"]):
    def unexpired(self) -> Self:
        return self.filter(created_at__gt=timezone.now() - _KEPT_FOR)

    def expired(self) -> Self:
        return self.filter(created_at__lte=timezone.now() - _KEPT_FOR)


class SignUpDraft(models.Model):
    """Carries a draft from the browser that signed up to the one that opens the mailed link.

    It is made with the account and never changed, so what that page showed is what gets posted.
    """

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, related_name="+", on_delete=models.CASCADE
    )
    entity = models.ForeignKey("Entity", null=True, related_name="+", on_delete=models.SET_NULL)
    typed = models.JSONField()  # By the names of the review form's fields.
    sealed_invitation = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = SignUpDraftQuerySet.as_manager()

    class Meta:
        default_permissions = ()
