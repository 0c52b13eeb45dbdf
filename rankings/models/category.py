from typing import TYPE_CHECKING, NamedTuple

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.dates import MONTHS

from rankings.addresses import url
from rankings.models.entity_words import OF_PEOPLE, OF_THINGS
from rankings.models.relation import Relation, default_relations
from rankings.years import CALENDARS, JANUARY, Calendar

if TYPE_CHECKING:
    from rankings.models.edition import EditionQuerySet

LEVELS = ("city", "region")  # The fields of an entity that say where it is.
_ON_A_MAP = {
    *("city", "town", "village", "municipality", "locality", "district", "borough"),
    *("region", "state", "province", "county", "country"),
}


class Level(NamedTuple):
    """A category's words for one level of place."""

    singular: str
    plural: str

    @property
    def label(self) -> str:
        return self.singular[:1].upper() + self.singular[1:]


class Category(models.Model):
    """A kind of thing, whose entities are ranked against each other."""

    name = models.CharField(max_length=100, help_text="As a heading: Colleges.")
    slug = models.SlugField(unique=True, help_text="In addresses and commands: colleges.")
    singular = models.CharField(max_length=60, help_text="One of them, in a sentence: college.")
    plural = models.CharField(max_length=60, help_text="Several, in a sentence: colleges.")
    description = models.TextField(max_length=1000, blank=True)
    year_starts = models.PositiveSmallIntegerField(
        "ranking year starts in",
        choices=MONTHS,
        default=1,
        help_text="With September, each edition covers an academic year, such as 2025–26.",
    )
    # The yearly job publishes only the years that ended after this.
    year_start_changed_at = models.DateTimeField(null=True, editable=False)
    are_people = models.BooleanField(
        "they are people", default=False, help_text="Such as lecturers. Pages are worded to fit."
    )
    # Its words for an entity's `region` and `city`. A level without words is not used.
    region_singular = models.CharField("wider place", max_length=40, blank=True, default="region")
    region_plural = models.CharField("wider places", max_length=40, blank=True, default="regions")
    city_singular = models.CharField("narrower place", max_length=40, blank=True, default="city")
    city_plural = models.CharField("narrower places", max_length=40, blank=True, default="cities")
    # Not rows of their own, so that showing or saving a review takes no further query.
    stored_relations = models.JSONField(default=default_relations, blank=True, editable=False)

    class Meta:
        ordering = ["name", "pk"]
        verbose_name_plural = "categories"
        permissions = [("compare_methods", "Can compare ranking methods")]
        constraints = [
            models.CheckConstraint(
                name="year_starts_in_a_month", condition=models.Q(year_starts__range=(1, 12))
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return url("ranking", self.slug)

    def phrase(self, name: str, **values: object) -> str:
        """One of `EntityWords`, as it fits this category."""
        words = OF_PEOPLE if self.are_people else OF_THINGS
        return str(getattr(words, name)) % {"singular": self.singular, **values}

    def clean(self) -> None:
        for name in LEVELS:
            empty = [
                f"{name}_{each}" for each in Level._fields if not getattr(self, f"{name}_{each}")
            ]
            if len(empty) == 1:
                raise ValidationError({empty[0]: "Give both words for a level, or neither."})

    @property
    def levels(self) -> dict[str, Level]:
        """Those of `LEVELS` that it uses."""
        city = Level(self.city_singular, self.city_plural)
        region = Level(self.region_singular, self.region_plural)
        both = zip(LEVELS, (city, region), strict=True)
        return {name: level for name, level in both if level.singular}

    @property
    def is_on_a_map(self) -> bool:
        """Whether its places are geographical. A faculty, say, is not."""
        return any(level.singular.lower() in _ON_A_MAP for level in self.levels.values())

    @property
    def unused_levels(self) -> list[str]:
        return [name for name in LEVELS if name not in self.levels]

    @property
    def relations(self) -> dict[str, Relation]:
        """By key, in the order in which they are offered."""
        return {row[0]: Relation(*row) for row in self.stored_relations}

    @property
    def offered_relations(self) -> dict[str, Relation]:
        return {key: each for key, each in self.relations.items() if each.is_offered}

    def relations_open_to(self, kept: str) -> dict[str, Relation]:
        """What a writer may choose: those on offer, and the one that their review has."""
        return {key: each for key, each in self.relations.items() if each.is_offered or key == kept}

    def relation_label(self, key: str) -> str:
        return (self.relations.get(key) or Relation.written_as(key)).label if key else ""

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.year_starts)

    @property
    def editions(self) -> "EditionQuerySet":
        """Those of its star ranking. `all_editions` has its lists' too."""
        return self.all_editions.filter(ranked_list=None)


def current_year_of(month_field: str) -> models.Case:
    """For a query across categories: the current year of each, given the path to `year_starts`."""
    now = timezone.now()
    year = JANUARY.year_of(now)
    ahead = [each.first_month for each in CALENDARS if each.year_of(now) > year]
    return models.Case(models.When(**{f"{month_field}__in": ahead}, then=year + 1), default=year)


class CategoryState(models.Model):
    """A category's counters. They stand apart so that saving a category never rewinds them."""

    category = models.OneToOneField(
        Category, primary_key=True, related_name="state", on_delete=models.CASCADE
    )
    # Rises with everything that can change a ranking, so it is a key for cached analyses.
    version = models.PositiveBigIntegerField(default=0)
    # Rises when the category or an entity is added, edited or removed: a key for cached names.
    entities_version = models.PositiveBigIntegerField(default=0)
    # With each fact's `version`, these say which live rankings a change has left stale:
    # the version at which an entity last changed, and at which a fact or list did,
    entities_changed = models.PositiveBigIntegerField(default=0)
    facts_changed = models.PositiveBigIntegerField(default=0)
    # and how many of the latest changes have left ratings and the methodology alone.
    changes_since_ratings = models.PositiveBigIntegerField(default=0)
    # For what is kept outside the site: a restored backup repeats versions, but never moments.
    entities_changed_at = models.DateTimeField(null=True)
    facts_changed_at = models.DateTimeField(null=True)
    # The version at which the live ranking last began a refresh, and when it may begin the next.
    refreshing_version = models.PositiveBigIntegerField(default=0)
    resting_until = models.DateTimeField(null=True)
    # The last year that the yearly job has dealt with.
    settled_year = models.PositiveSmallIntegerField(default=0)
