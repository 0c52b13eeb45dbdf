from django.db import models
from django.utils import timezone

from rankings.addresses import url
from rankings.models.category import Category
from rankings.years import Calendar


class RankedList(models.Model):
    """A named ranking within a category, such as Best value. Its recipes say how it is made."""

    category = models.ForeignKey(
        Category, related_name="lists", on_delete=models.CASCADE, db_index=False
    )
    slug = models.SlugField(db_index=False, help_text="In addresses and commands: value.")
    name = models.CharField(max_length=100, help_text="As a heading: Best value.")
    description = models.TextField(max_length=1000, blank=True)
    position = models.PositiveSmallIntegerField(default=0, help_text="The lowest comes first.")
    # The yearly job publishes only the years that ended after this.
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = "list"
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["category", "slug"],
                name="list_slug_is_unique",
                violation_error_message="Another list in this category has that slug.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return url("ranking", *slugs_of(self))

    @property
    def calendar(self) -> Calendar:
        return self.category.calendar


# What has editions: a category's star ranking, for which the category stands, or a list.
Series = Category | RankedList


def category_of(series: Series) -> Category:
    return series.category if isinstance(series, RankedList) else series


def list_of(series: Series) -> RankedList | None:
    return series if isinstance(series, RankedList) else None


def title_of(series: Series) -> str:
    """Its name where the category does not go without saying."""
    return f"{series.category}: {series}" if isinstance(series, RankedList) else str(series)


def slugs_of(series: Series) -> list[str]:
    """What its addresses begin with."""
    return [series.category.slug, series.slug] if isinstance(series, RankedList) else [series.slug]
