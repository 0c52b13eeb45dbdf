"""Changing the month in which a category's ranking year starts."""

from django.db.models import Case, Min, When
from django.utils import timezone

from rankings.models import Category, CategoryState, Job, Review, ReviewChange
from rankings.services.locks import import_lock_name, is_held
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.tallies import replace_tallies
from rankings.years import Calendar
from reviewsite.compiled import Rows
from reviewsite.refusals import Refusal


def change_year_start(category: Category, month: int) -> None:
    """Save the month and recount. The caller holds `lock_category`, and has begun a change.

    Withdrawn editions do not stand in the way: each keeps the calendar that it was counted by.
    """
    refuse_year_start(category)
    category.year_starts, category.year_start_changed_at = month, timezone.now()
    category.save(update_fields=["year_starts", "year_start_changed_at"])
    calendar = category.calendar
    _renumber(Review.objects.filter(entity__in=category.entities.values("pk")), calendar)
    # Undoing an import puts these back, with their years.
    _renumber(ReviewChange.objects.filter(source__in=category.imports.values("pk")), calendar)
    replace_tallies(category)
    CategoryState.objects.filter(pk=category.pk).update(settled_year=calendar.current_year - 1)
    refresh_live(category)


def refuse_year_start(category: Category) -> None:
    """Say why the month cannot change now, if it cannot."""
    if obstacle := _obstacle(category):
        raise Refusal(f"The start of the year cannot change: {obstacle}", field="year_starts")


def _obstacle(category: Category) -> str:
    if category.all_editions.published().exists():
        return f"{category} has published editions, which would have to be withdrawn first."
    if is_held(import_lock_name(category.slug)):
        return f"an import into {category} is running. Wait until it has ended."
    if category.jobs.unfinished().filter(kind=Job.Kind.PUBLISH).exists():
        return f"past years of {category} are being published."
    return ""


def _renumber(rows: Rows, calendar: Calendar) -> None:
    """Give each the year of its date, in one statement that writes only those that move."""
    if earliest := rows.aggregate(earliest=Min("written_at"))["earliest"]:
        first = calendar.year_of(earliest)
        later = range(calendar.current_year + 1, first, -1)
        starts = (When(written_at__gte=calendar.start_of(each), then=each) for each in later)
        year = Case(*starts, default=first)
        rows.exclude(year=year).update(year=year)
