from functools import cached_property
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import OuterRef, Q, Subquery
from django.urls import reverse
from django.utils import timezone

from rankings.models.category import Category
from rankings.models.entity import Entity
from rankings.models.methodology import Methodology
from rankings.models.ranked_list import RankedList
from rankings.models.recipe import Recipe
from rankings.scoring.interval import Prior


class EditionQuerySet(models.QuerySet["Edition"]):
    def live(self) -> Self:
        """The provisional ranking. Every category has exactly one, even with no review."""
        return self.filter(status=Edition.Status.LIVE)

    def published(self) -> Self:
        """The revision in force, of each published year."""
        return self.filter(status=Edition.Status.PUBLISHED)

    def on_record(self) -> Self:
        """Every revision that was ever published, corrected and withdrawn ones too."""
        return self.filter(revision__gt=0)

    def for_showing(self) -> Self:
        """With what every page and API answer says of an edition, in the same query."""
        year_before = Edition.objects.filter(
            category=OuterRef("category"), year=OuterRef("year") - 1, revision=1
        )
        editions = self.annotate(first_of_year_before=Subquery(year_before.values("pk")))
        return editions.select_related("methodology", "previous__category")


class Edition(models.Model):
    """A category's ranking for one year. Its numbers never change once it is stored."""

    class Status(models.TextChoices):
        LIVE = "live"
        # The live ranking before this one, kept for requests that are still reading it.
        REPLACED = "replaced"
        PUBLISHED = "published"
        CORRECTED = "corrected"
        WITHDRAWN = "withdrawn"

    class NoMoves(models.TextChoices):
        """Why there was no edition of the year before to measure moves from."""

        NO_EDITION = "no_edition"
        WITHDRAWN = "withdrawn"
        PUBLISHED_LATER = "published_later"

    category = models.ForeignKey(Category, related_name="editions", on_delete=models.CASCADE)
    # Both are empty for the star ranking.
    ranked_list = models.ForeignKey(
        RankedList,
        null=True,
        related_name="editions",
        on_delete=models.CASCADE,
        verbose_name="list",
    )
    recipe = models.ForeignKey(
        Recipe, null=True, related_name="editions", on_delete=models.RESTRICT
    )
    year = models.PositiveSmallIntegerField()
    revision = models.PositiveSmallIntegerField(default=0)  # From 1; a live ranking has 0.
    status = models.CharField(max_length=10, choices=Status)
    methodology = models.ForeignKey(Methodology, related_name="editions", on_delete=models.RESTRICT)
    previous = models.ForeignKey(
        "self", null=True, related_name="+", on_delete=models.RESTRICT, verbose_name="moves from"
    )
    cutoff = models.DateTimeField()
    prior_weight = models.FloatField("prior weight (C)")
    prior_mean = models.FloatField("prior mean (m)")
    variance = models.FloatField("variance within entities (s²)")
    supported_weight = models.FloatField("supported weight (E)")
    ranked = models.PositiveIntegerField("entities ranked")
    reviews = models.PositiveIntegerField("reviews counted")
    category_version = models.PositiveBigIntegerField()
    backfilled = models.BooleanField("back-filled", default=False)
    correction = models.TextField(max_length=2000, blank=True)
    published_at = models.DateTimeField(default=timezone.now)
    published_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, related_name="+", on_delete=models.SET_NULL
    )
    withdrawal = models.TextField(max_length=2000, blank=True)
    withdrawn_at = models.DateTimeField(null=True)

    objects = EditionQuerySet.as_manager()

    first_of_year_before: int | None  # The id of that year's revision 1. `for_showing` adds it.

    class Meta:
        permissions = [("publish_edition", "Can publish, correct and withdraw editions")]
        constraints = [
            models.UniqueConstraint(
                fields=["category"], condition=Q(status="live"), name="one_live_ranking"
            ),
            models.UniqueConstraint(
                fields=["category", "year"],
                condition=Q(status="published"),
                name="one_edition_a_year",
            ),
            models.UniqueConstraint(
                fields=["category", "year", "revision"],
                condition=Q(revision__gt=0),
                name="revision_is_unique",
            ),
        ]

    def __str__(self) -> str:
        if self.is_live:
            return f"{self.category} live"
        revision = f", revision {self.revision}" if self.revision > 1 else ""
        return f"{self.category} {self.year}{revision}"

    def get_absolute_url(self) -> str:
        slug = self.category.slug
        if self.is_live:
            return reverse("ranking-live", args=[slug])
        if self.is_published:
            return reverse("ranking-year", args=[slug, self.year])
        return reverse("ranking-revision", args=[slug, self.year, self.revision])

    @property
    def is_live(self) -> bool:
        return self.revision == 0

    @property
    def is_published(self) -> bool:
        """Whether it is its year's revision in force: neither corrected nor withdrawn."""
        return self.status == self.Status.PUBLISHED

    @property
    def methodology_set_late(self) -> bool:
        return self.methodology.was_set_late_for(self.year)

    @property
    def prior(self) -> Prior:
        return Prior(self.prior_weight, self.prior_mean, self.variance, self.supported_weight)

    @property
    def outdated_previous(self) -> "Edition | None":
        """The revision that its moves are measured from, if it was corrected or withdrawn."""
        previous = self.previous
        return previous if previous and not previous.is_published else None

    @property
    def no_moves(self) -> NoMoves | None:
        """None if it has moves."""
        if self.previous_id:
            return None
        if (first := self.first_of_year_before) is None:
            return self.NoMoves.NO_EDITION
        # A category's editions are stored one at a time, so their ids are in that order.
        return self.NoMoves.WITHDRAWN if first < self.pk else self.NoMoves.PUBLISHED_LATER

    @cached_property
    def earlier_revisions(self) -> list["Edition"]:
        """Of its own year, from the first on."""
        if self.revision <= 1:
            return []
        revisions = self.category.editions.on_record().filter(year=self.year).order_by("revision")
        return list(revisions.filter(revision__lt=self.revision).select_related("methodology"))

    @property
    def revisions_ranked_otherwise(self) -> list["Edition"]:
        """The earlier revisions whose methodology differs, as it can after a withdrawal."""
        earlier = self.earlier_revisions
        return [each for each in earlier if not each.methodology.scores_like(self.methodology)]


class Standing(models.Model):
    """One row of an edition, with the inputs to recompute it."""

    pk = models.CompositePrimaryKey("edition", "position")
    edition = models.ForeignKey(
        Edition, related_name="standings", on_delete=models.CASCADE, db_index=False
    )
    position = models.PositiveIntegerField()  # From 1, without gaps: any page is an index range.
    entity = models.ForeignKey(
        Entity, null=True, related_name="standings", on_delete=models.SET_NULL, db_index=False
    )
    rank = models.PositiveIntegerField()
    score = models.FloatField()
    low = models.FloatField()
    high = models.FloatField()
    threshold_rank = models.PositiveIntegerField(null=True)  # For staff alone.

    # The steps from last year's rank to this one. A newly ranked entity has none.
    previous_rank = models.PositiveIntegerField(null=True)
    rank_after_own_reviews = models.PositiveIntegerField(null=True)
    rank_after_all_reviews = models.PositiveIntegerField(null=True)

    # The count, sum and sum of squares of its ratings; then the same under time decay.
    reviews = models.PositiveIntegerField()
    total = models.PositiveIntegerField()
    squares = models.PositiveIntegerField()
    weighted_reviews = models.FloatField()
    weighted_total = models.FloatField()
    weighted_squares = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entity", "edition"], name="one_standing_an_entity")
        ]

    @property
    def mean(self) -> float:
        return self.total / self.reviews
