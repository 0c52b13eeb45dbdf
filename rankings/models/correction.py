from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rankings.models.entity import Entity
from rankings.models.fact import UNDATED, Fact


class Correction(models.Model):
    """A member's word that one detail of an entity is wrong. The row goes once staff decide."""

    class Field(models.TextChoices):
        NAME = "name", _("Name")
        CITY = "city", _("City")
        REGION = "region", _("Region")
        WEBSITE = "website", _("Website")

    entity = models.ForeignKey(Entity, related_name="corrections", on_delete=models.CASCADE)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, related_name="corrections", on_delete=models.CASCADE
    )
    # It is of a field, or else of a fact's value in a year.
    field = models.CharField(max_length=10, choices=Field, blank=True)
    fact = models.ForeignKey(
        Fact, null=True, blank=True, related_name="+", on_delete=models.CASCADE
    )
    year = models.PositiveSmallIntegerField(default=UNDATED)
    seen = models.JSONField(null=True, blank=True)  # The value that its person found wrong.
    value = models.JSONField(null=True, blank=True)
    note = models.TextField(_("how you know"), max_length=1000, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Correction {self.pk} of {self.entity}"

    @property
    def label(self) -> str:
        if self.fact is None:
            level = self.entity.category.levels.get(self.field)
            return level.label if level else self.get_field_display()
        return self.fact.label_in(self.year)
