"""Which years are published, which may be, and which are due."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from rankings.models import Category
from rankings.queries.moderation.backlog import count_undecided
from rankings.queries.reviews.tallies import first_review_year, held_a_review_when_ended
from rankings.years import current_year, end_of

LONGEST_WAIT = timedelta(days=7)


@dataclass(frozen=True)
class Wait:
    """That an edition is due, and waits for moderators."""

    category: Category
    year: int
    reviews: int

    @property
    def until(self) -> datetime:
        return end_of(self.year) + LONGEST_WAIT

    def __str__(self) -> str:
        reviews = f"{self.reviews:,} held or flagged review{'' if self.reviews == 1 else 's'}"
        return (
            f"{self.category} {self.year} waits for a moderator to decide {reviews}. It is"
            f" published as soon as that is done, or on {self.until:%Y-%m-%d} as it then stands."
        )


def first_open_year(category: Category) -> int | None:
    """The first year whose methodology may still change; None while nothing is published."""
    latest: int | None = category.editions.published().aggregate(latest=Max("year"))["latest"]
    return None if latest is None else latest + 1


def ended_years(category: Category) -> list[int]:
    """Every year that has ended, from the first review's on."""
    return list(range(first_review_year(category) or current_year(), current_year()))


def due_years(category: Category) -> list[int]:
    """The years that are published without anyone asking.

    A withdrawn year is left to staff. So is one that ended before the site held a review:
    its reviews come by import, and only staff know when that is complete.
    """
    on_record = set(category.editions.on_record().values_list("year", flat=True))
    due = []
    for year in reversed(ended_years(category)):
        if year in on_record:
            continue
        if not held_a_review_when_ended(category, year):
            break
        due.append(year)
    return due[::-1]


def closing_year(category: Category) -> int | None:
    """Last year, while it is due and could still wait for moderators."""
    year = current_year() - 1
    in_time = timezone.now() < end_of(year) + LONGEST_WAIT
    return year if in_time and year in due_years(category) else None


def current_wait(category: Category) -> Wait | None:
    if (year := closing_year(category)) and (reviews := count_undecided(category, year)):
        return Wait(category, year, reviews)
    return None


def current_waits() -> list[Wait]:
    unsettled = Category.objects.filter(state__settled_year__lt=current_year() - 1)
    return [wait for category in unsettled if (wait := current_wait(category))]
