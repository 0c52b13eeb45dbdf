"""Ranking years. A category's `Calendar` alone turns time into years, and years into words."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Self

from django.utils import timezone
from django.utils.dates import MONTHS

FIRST_YEAR = 1980
LAST_YEAR = 2999


@dataclass(frozen=True)
class Calendar:
    """Years that start on the first of a month, at midnight in the site's time zone.

    A year has the number of the calendar year in which it ends.
    """

    first_month: int

    @classmethod
    def ending_at(cls, cutoff: datetime) -> Self:
        """The one in which a year ended at `cutoff`, whatever the site's time zone was then."""
        return cls((cutoff.astimezone(UTC) + timedelta(days=1)).month)

    @property
    def month_name(self) -> str:
        return str(MONTHS[self.first_month])

    @property
    def current_year(self) -> int:
        return self.year_of(timezone.now())

    def year_of(self, moment: datetime) -> int:
        return self.year_of_day(moment.astimezone(timezone.get_default_timezone()))

    def year_of_day(self, day: date) -> int:
        return day.year + (1 < self.first_month <= day.month)

    def start_of(self, year: int) -> datetime:
        starts_in = year - (self.first_month > 1)
        return datetime(starts_in, self.first_month, 1, tzinfo=timezone.get_default_timezone())

    def end_of(self, year: int) -> datetime:
        """The first moment that is no longer in `year`."""
        return self.start_of(year + 1)

    def label(self, year: int) -> str:
        """What people read: "2026", or "2025–26" if it spans two calendar years."""
        if self.first_month == 1:
            return str(year)
        return f"{year - 1}–{year % 100 or year:02}"


CALENDARS = [Calendar(month) for month in MONTHS]
JANUARY = CALENDARS[0]
