"""What methodologies and recipes share: each is a row of versions, with a first year apiece."""

from typing import ClassVar, Self, TypeVar, cast

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Case, Exists, OuterRef, Q, Subquery, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from rankings.models.category import current_year_of
from rankings.models.ranked_list import Series
from rankings.years import FIRST_YEAR, JANUARY, Calendar

MOST_YEARS_AHEAD = 5

V = TypeVar("V", bound="Version")


def validate_start(year: int, calendar: Calendar = JANUARY) -> None:
    latest = calendar.current_year + MOST_YEARS_AHEAD
    if not FIRST_YEAR <= year <= latest:
        raise ValidationError(
            f"Give a year from {FIRST_YEAR} to {latest}. A change can be scheduled up to"
            f" {MOST_YEARS_AHEAD} years ahead."
        )


class VersionQuerySet(models.QuerySet[V]):
    def effective(self) -> Self:
        """The versions that govern some year: neither replaced nor cancelled.

        Cancelling a version does not bring back the one that it replaced.
        """
        versions = self._siblings().alias(start=Coalesce("from_year", 0))
        newer = versions.filter(start=Coalesce(OuterRef("from_year"), 0), pk__gt=OuterRef("pk"))
        return self.filter(~Exists(newer), cancelled_at=None)

    def with_status(self, known_year: int | None = None) -> Self:
        """Add `status`, and `to_year`: the last year that it governs, if another takes over.

        For the versions of one category, its current year may be given.
        """
        status, this_year = Version.Status, known_year or current_year_of(self.model.month_field)
        effective = self._siblings().effective()
        later = effective.filter(from_year__gt=Coalesce(OuterRef("from_year"), 0))
        next_start = Subquery(later.order_by("from_year").values("from_year")[:1])
        is_effective = Q(pk__in=effective)
        return self.annotate(
            to_year=Case(When(is_effective, then=next_start - 1)),
            status=Case(
                When(cancelled_at__isnull=False, then=Value(status.CANCELLED)),
                When(~is_effective, then=Value(status.REPLACED)),
                When(from_year__gt=this_year, then=Value(status.SCHEDULED)),
                When(to_year__lt=this_year, then=Value(status.ENDED)),
                default=Value(status.IN_FORCE),
            ),
        )

    def _siblings(self) -> Self:
        """For a subquery: every version of what the outer one governs."""
        governs = self.model.governs
        return type(self)(self.model).filter(**{governs: OuterRef(governs)})


class Version(models.Model):
    """A change is a new row; no values are edited."""

    class Status(models.TextChoices):
        IN_FORCE = "in_force", "In force"
        SCHEDULED = "scheduled"
        ENDED = "ended"  # A later version has taken over. It still governs its own years.
        REPLACED = "replaced"  # By a newer version with the same start. It governs no year.
        CANCELLED = "cancelled"  # Before it began.

    governs: ClassVar[str]  # The name of the field that points at its category or list.
    month_field: ClassVar[str]  # The path to its category's `year_starts`.

    from_year = models.PositiveSmallIntegerField(null=True, blank=True)
    reason = models.TextField(max_length=2000, help_text="Shown to the public.")
    set_at = models.DateTimeField(default=timezone.now, editable=False)
    set_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        editable=False,
        related_name="+",
        on_delete=models.SET_NULL,
    )
    cancellation = models.TextField(max_length=2000, blank=True, editable=False)
    cancelled_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        abstract = True

    def clean(self) -> None:
        if self.from_year is not None and hasattr(self, self.governs):
            try:
                validate_start(self.from_year, self.calendar)
            except ValidationError as error:
                raise ValidationError({"from_year": error}) from None

    @property
    def series(self) -> Series:
        return cast(Series, getattr(self, self.governs))

    @property
    def calendar(self) -> Calendar:
        return self.series.calendar

    @property
    def from_label(self) -> str:
        """Its first year as people read it. Empty if it applies from the start."""
        return self.calendar.label(self.from_year) if self.from_year else ""

    @property
    def set_late(self) -> bool:
        return self.was_set_late_for(self.from_year)

    def starts_after(self, year: int | None) -> bool:
        return self.from_year is not None and self.from_year > (year or 0)

    def was_set_late_for(self, year: int | None, calendar: Calendar | None = None) -> bool:
        """Whether staff chose it when they could already see what `year` is ranked from."""
        return (calendar or self.calendar).year_of(self.set_at) >= (year or 0)
