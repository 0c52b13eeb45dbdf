from datetime import datetime
from functools import cached_property
from typing import Any, Self, cast

from django.conf import settings
from django.db import models
from django.db.models import F, OuterRef, Q, Subquery
from django.utils import timezone

from rankings.addresses import url
from rankings.models.category import Category
from rankings.models.methodology import Methodology
from rankings.models.ranked_list import RankedList, Series, slugs_of, title_of
from rankings.models.recipe import Recipe
from rankings.models.staleness import has_newer_inputs, id_or_0, is_from_ratings, is_stale
from rankings.scoring.interval import Prior
from rankings.years import Calendar


class EditionQuerySet(models.QuerySet["Edition"]):
    def live(self) -> Self:
        """The provisional ranking. Every category and list has exactly one, even if empty."""
        return self.filter(status=Edition.Status.LIVE)

    def published(self) -> Self:
        """The revision in force, of each published year."""
        return self.filter(status=Edition.Status.PUBLISHED)

    def on_record(self) -> Self:
        """Every revision that was ever published, corrected and withdrawn ones too."""
        return self.filter(revision__gt=0)

    def from_ratings(self) -> Self:
        """Those that the methodology has a part in: all but the lists of facts alone."""
        return self.filter(is_from_ratings())

    def with_newer_inputs(self) -> Self:
        """Those with a rating, entity or fact that may have changed since they were made."""
        return self.filter(has_newer_inputs())

    def stale(self) -> Self:
        """The live rankings that would come out otherwise if they were made now."""
        return self.live().filter(is_stale(year_before=_year_before().published()))

    def for_showing(self) -> Self:
        """With what every page and API answer says of an edition, in the same query."""
        first = Subquery(_year_before().filter(revision=1).values("pk"))
        return self.annotate(first_of_year_before=first).select_related(
            "methodology", "recipe", "previous__category", "previous__ranked_list__category"
        )


class _WholeEditions(models.Manager["Edition"]):
    def get_queryset(self) -> models.QuerySet["Edition"]:
        """So no page, cursor or cache can meet an edition that lacks some of its rows."""
        return super().get_queryset().exclude(status=Edition.Status.UNSEEN)


EditionManager = _WholeEditions.from_queryset(EditionQuerySet)


def _year_before() -> EditionQuerySet:
    """For a subquery: the editions of the same series as the outer one, a year earlier."""
    editions: EditionQuerySet = Edition.objects.alias(list_id=_LIST).filter(
        category=OuterRef("category"),
        list_id=id_or_0(OuterRef("ranked_list")),
        year=OuterRef("year") - 1,
    )
    return editions


_LIST = id_or_0(F("ranked_list"))


class Edition(models.Model):
    """A star ranking or a list for one year. Its numbers never change once it is stored."""

    class Status(models.TextChoices):
        LIVE = "live"
        # The live ranking before this one, kept for requests that are still reading it.
        REPLACED = "replaced"
        # A live ranking whose rows are still being stored, or are being deleted.
        UNSEEN = "unseen"
        PUBLISHED = "published"
        CORRECTED = "corrected"
        WITHDRAWN = "withdrawn"

    class NoMoves(models.TextChoices):
        """Why there was no edition of the year before to measure moves from."""

        NO_EDITION = "no_edition"
        WITHDRAWN = "withdrawn"
        PUBLISHED_LATER = "published_later"

    category = models.ForeignKey(Category, related_name="all_editions", on_delete=models.CASCADE)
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
    # The star ranking's prior. A list has one for each score among its factors.
    prior_weight = models.FloatField("prior weight (C)", null=True)
    prior_mean = models.FloatField("prior mean (m)", null=True)
    variance = models.FloatField("variance within entities (s²)", null=True)
    supported_weight = models.FloatField("supported weight (E)", null=True)
    stored_priors = models.JSONField(default=list, editable=False)
    # Of the live star ranking: each question's prior, by its id, to score an entity's answers.
    question_priors = models.JSONField(default=dict, editable=False)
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

    objects = EditionManager()

    first_of_year_before: int | None  # The id of that year's revision 1. `for_showing` adds it.

    class Meta:
        permissions = [("publish_edition", "Can publish, correct and withdraw editions")]
        constraints = [
            models.UniqueConstraint(
                "category", _LIST, condition=Q(status="live"), name="one_live_ranking"
            ),
            models.UniqueConstraint(
                "category",
                _LIST,
                "year",
                condition=Q(status="published"),
                name="one_edition_a_year",
            ),
            models.UniqueConstraint(
                *("category", _LIST, "year", "revision"),
                condition=Q(revision__gt=0),
                name="revision_is_unique",
            ),
            models.CheckConstraint(
                condition=Q(ranked_list=None, recipe=None, prior_weight__isnull=False)
                | Q(ranked_list__isnull=False, recipe__isnull=False, prior_weight=None),
                name="edition_is_of_stars_or_a_list",
            ),
        ]

    def __str__(self) -> str:
        if self.is_live:
            return f"{title_of(self.series)} live"
        revision = f", revision {self.revision}" if self.revision > 1 else ""
        return f"{title_of(self.series)} {self.year_label}{revision}"

    def get_absolute_url(self) -> str:
        slugs = slugs_of(self.series)
        if self.is_live:
            return url("ranking-live", *slugs)
        if self.is_published:
            return url("ranking-year", *slugs, self.year)
        return url("ranking-revision", *slugs, self.year, self.revision)

    @property
    def series(self) -> Series:
        return self.ranked_list or self.category

    @cached_property
    def calendar(self) -> Calendar:
        """The one that it was counted by. A withdrawn edition may outlive its category's."""
        return Calendar.ending_at(self.cutoff)

    @property
    def year_label(self) -> str:
        return self.calendar.label(self.year)

    @property
    def year_before_label(self) -> str:
        return self.calendar.label(self.year - 1)

    @property
    def rows(self) -> models.QuerySet[Any]:
        """Its `Standing`s, or a list's `ListStanding`s."""
        return (self.list_standings if self.ranked_list_id else self.standings).all()

    @property
    def public_time(self) -> datetime:
        """A refresh follows a review within seconds, so its time would tell the hour of writing."""
        if not self.is_live:
            return self.published_at
        return timezone.localtime(self.published_at).replace(
            hour=0, minute=0, second=0, microsecond=0
        )

    @property
    def is_live(self) -> bool:
        return self.revision == 0

    @property
    def is_published(self) -> bool:
        """Whether it is its year's revision in force: neither corrected nor withdrawn."""
        return self.status == self.Status.PUBLISHED

    @property
    def methodology_set_late(self) -> bool:
        """For a list: whether its recipe was."""
        return (self.recipe or self.methodology).was_set_late_for(self.year, self.calendar)

    @property
    def prior(self) -> Prior:
        """Of the star ranking."""
        numbers = self.prior_weight, self.prior_mean, self.variance, self.supported_weight
        return Prior(*cast(tuple[float, float, float, float], numbers))

    @property
    def factor_priors(self) -> list[Prior | None]:
        """Of a list: one for each of the recipe's factors, in their order. None for a fact."""
        return [Prior(**stored) if stored else None for stored in self.stored_priors]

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
        revisions = self.series.editions.on_record().filter(year=self.year).order_by("revision")
        return list(revisions.filter(revision__lt=self.revision).select_related("methodology"))

    @property
    def revisions_ranked_otherwise(self) -> list["Edition"]:
        """The earlier revisions of another methodology or recipe, as after a withdrawal."""
        return [each for each in self.earlier_revisions if not self._is_ranked_like(each)]

    def _is_ranked_like(self, other: "Edition") -> bool:
        same_methodology = self.methodology.scores_like(other.methodology)
        if not (self.recipe and other.recipe):
            return same_methodology
        same_recipe = self.recipe.what_counts == other.recipe.what_counts
        return same_recipe and (same_methodology or not self.recipe.uses_ratings)
