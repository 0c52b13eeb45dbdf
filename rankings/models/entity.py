import secrets
from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models

from rankings.addresses import url
from rankings.aliases import LONGEST_ALIASES, as_lines, other_names
from rankings.folding import fold, run_together
from rankings.models.category import Category, CategoryState
from rankings.years import FIRST_YEAR, LAST_YEAR


def entities_version(category_id: int) -> int:
    return CategoryState.objects.values_list("entities_version", flat=True).get(pk=category_id)


class EntityQuerySet(models.QuerySet["Entity"]):
    def listed(self) -> Self:
        """Without those that remain only as a redirect, and as a name in past editions."""
        return self.filter(merged_into=None)


class Entity(models.Model):
    """A thing that people review."""

    category = models.ForeignKey(
        Category, related_name="entities", on_delete=models.CASCADE, db_index=False
    )
    external_id = models.CharField(
        "id",
        max_length=200,
        blank=True,
        help_text="Your own id for it, as in your files. Leave it empty to have one made.",
    )
    name = models.CharField(max_length=300)
    aliases = models.TextField(
        max_length=LONGEST_ALIASES,
        blank=True,
        default="",
        db_default="",
        help_text="Other names that people search for, one on each line.",
    )
    former_names = models.TextField(
        blank=True,
        default="",
        db_default="",
        help_text="Aliases from renaming and merging. Imports and the API leave them alone.",
    )
    city = models.CharField(max_length=200, blank=True)
    region = models.CharField(max_length=200, blank=True)
    website = models.URLField(
        max_length=1000, blank=True, validators=[URLValidator(schemes=["http", "https"])]
    )
    description = models.TextField(max_length=20_000, blank=True)
    description_is_theirs = models.BooleanField(
        "a representative wrote the description",
        default=False,
        db_default=False,
        help_text="It is then read as Markdown, and imports leave it alone.",
    )
    website_is_theirs = models.BooleanField(
        "a representative gave the website",
        default=False,
        db_default=False,
        help_text="Imports then leave it alone.",
    )
    locked = models.BooleanField(default=False, help_text="Takes no new reviews and no edits.")
    closed_since = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(FIRST_YEAR), MaxValueValidator(LAST_YEAR)],
        help_text="From this year on it is out of the ranking. It keeps its page.",
    )
    merged_into = models.ForeignKey(
        "self", null=True, editable=False, related_name="+", on_delete=models.CASCADE
    )
    search_name = models.TextField(editable=False)
    search_text = models.TextField(editable=False)  # Name and place.
    # Its category's `entities_version` when it was last written: how search finds what is new.
    version = models.PositiveBigIntegerField(default=0, db_default=0, editable=False)

    objects = EntityQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entities"
        indexes = [models.Index(fields=["category", "version"], name="entity_by_version")]
        constraints = [
            models.UniqueConstraint(
                fields=["category", "external_id"],
                name="entity_id_is_unique",
                violation_error_message="Another entity in this category has that id.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.derive_fields()
        self.version = entities_version(self.category_id)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return url("entity", self.pk, self.slug)

    def derive_fields(self) -> None:
        """Fill in what follows from the rest. Bulk writes skip `save`, and must call this."""
        self.external_id = self.external_id or f"id-{secrets.token_hex(6)}"
        self.aliases = as_lines(self.aliases.splitlines())
        self.former_names = as_lines(self.former_names.splitlines())
        self.search_name = fold(self.name)
        words = [self.search_name, fold(f"{self.city} {self.region}")]
        self.search_text = " ".join(["", *words, *run_together(f"{self.name} {self.city}")])

    def keep_name(self, name: str, *, external_id: str) -> None:
        """Stay known by a name, unless it only stood in for an id or was spelt much the same."""
        if name != external_id and fold(name) != fold(self.name):
            self.former_names = as_lines([*self.former_names.splitlines(), name])

    @property
    def their_fields(self) -> list[str]:
        """Those that a representative filled in, which no import or other system may change."""
        return [name for name in ("description", "website") if getattr(self, f"{name}_is_theirs")]

    @property
    def closed_label(self) -> str:
        """`closed_since` as people read it. Empty if it is open."""
        return self.category.calendar.label(self.closed_since) if self.closed_since else ""

    @property
    def closure(self) -> str:
        """Such as "Closed since 2020". Empty if it is open."""
        return self.closed_label and self.category.phrase("closed_since", year=self.closed_label)

    def is_closed_in(self, year: int) -> bool:
        return self.closed_since is not None and self.closed_since <= year

    @property
    def other_names(self) -> list[str]:
        """What the public knows as its aliases."""
        return other_names(self.name, self.aliases, self.former_names)

    @property
    def slug(self) -> str:
        return self.search_name[:60].strip().replace(" ", "-") or "-"

    @property
    def place(self) -> str:
        return ", ".join(part for part in (self.city, self.region) if part)
