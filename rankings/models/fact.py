from django.db import models
from django.db.models import Q

from rankings.models.category import Category
from rankings.models.entity import Entity
from rankings.scoring.facts import UNDATED as UNDATED
from rankings.years import Calendar


class Fact(models.Model):
    """Something that is known about a category's entities, such as their price."""

    class Kind(models.TextChoices):
        NUMBER = "number"
        CHOICE = "choice", "Choice (text, such as Public)"

    class Format(models.TextChoices):
        PLAIN = "plain", "Plain: 1,555"
        MONEY = "money", "Money: $9,100"
        PERCENT = "percent", "Percent: 88 is shown as 88%"
        SHARE = "share", "Share: 0.88 is shown as 88%"

    category = models.ForeignKey(
        Category, related_name="facts", on_delete=models.CASCADE, db_index=False
    )
    slug = models.SlugField(db_index=False, help_text="In files, commands and addresses: price.")
    label = models.CharField(max_length=200, help_text="As visitors read it: Net price.")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.NUMBER)
    format = models.CharField(max_length=10, choices=Format, default=Format.PLAIN)
    currency = models.CharField(max_length=5, default="$", help_text="The sign of money.")
    source = models.CharField(
        max_length=300, blank=True, help_text="Where the values come from. Shown to the public."
    )
    position = models.PositiveSmallIntegerField(default=0, help_text="The lowest comes first.")
    # The category's `version` when it or a value last changed.
    version = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["category", "slug"],
                name="fact_slug_is_unique",
                violation_error_message="Another fact in this category has that slug.",
            )
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def key(self) -> str:
        """Its name among columns and factors."""
        return f"fact:{self.slug}"

    @property
    def calendar(self) -> Calendar:
        return self.category.calendar

    def label_in(self, year: int) -> str:
        """With the year of one of its values, unless that is undated."""
        return f"{self} ({self.calendar.label(year)})" if year else str(self)

    @property
    def is_number(self) -> bool:
        return self.kind == self.Kind.NUMBER


class FactValue(models.Model):
    """One entity's value of a fact, in one year or `UNDATED`: a number or a choice."""

    pk = models.CompositePrimaryKey("fact", "entity", "year")
    fact = models.ForeignKey(Fact, related_name="values", on_delete=models.CASCADE, db_index=False)
    entity = models.ForeignKey(Entity, related_name="fact_values", on_delete=models.CASCADE)
    year = models.PositiveSmallIntegerField(default=UNDATED)
    number = models.FloatField(null=True, blank=True)
    choice = models.CharField(max_length=200, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                condition=Q(number__isnull=False, choice="") | (Q(number=None) & ~Q(choice="")),
                name="value_is_number_or_choice",
            )
        ]

    @property
    def value(self) -> float | str:
        return self.choice if self.number is None else self.number
