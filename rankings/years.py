"""Ranking years, which end at midnight in the site's time zone."""

from datetime import datetime

from django.utils import timezone

FIRST_YEAR = 1980
LAST_YEAR = 2999


def year_of(moment: datetime) -> int:
    return moment.astimezone(timezone.get_default_timezone()).year


def current_year() -> int:
    return year_of(timezone.now())


def end_of(year: int) -> datetime:
    """The first moment that is no longer in `year`."""
    return datetime(year + 1, 1, 1, tzinfo=timezone.get_default_timezone())
