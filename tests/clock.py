"""The years of a category that starts in January, on a site that keeps UTC."""

from datetime import UTC, datetime


def current_year():
    return datetime.now(UTC).year


def end_of(year):
    return datetime(year + 1, 1, 1, tzinfo=UTC)
