from django.conf import settings
from django.db import models
from django.utils import timezone

from rankings.models.entity import Entity


class EntityEdit(models.Model):
    """A representative's change of a description or a website, kept so that staff can undo it."""

    class Field(models.TextChoices):
        DESCRIPTION = "description"
        WEBSITE = "website"

    entity = models.ForeignKey(Entity, related_name="edits", on_delete=models.CASCADE)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, related_name="entity_edits", on_delete=models.SET_NULL
    )
    field = models.CharField(max_length=20, choices=Field)
    before = models.TextField(blank=True)
    was_theirs = models.BooleanField(default=False)  # `before` was a representative's too.
    after = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
