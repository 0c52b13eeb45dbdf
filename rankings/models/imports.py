from django.db import models
from django.utils import timezone

from rankings.models.category import Category


class Import(models.Model):
    """One file that was loaded into a category."""

    category = models.ForeignKey(Category, related_name="imports", on_delete=models.CASCADE)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Import {self.pk}"


class DeletedReview(models.Model):
    """Enough of a deleted review to keep an import from bringing it back, and no more."""

    category = models.ForeignKey(Category, related_name="+", on_delete=models.CASCADE)
    entity_external_id = models.CharField(max_length=200)
    key = models.CharField(max_length=200)
    reviewer = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"Deleted review {self.key}"
