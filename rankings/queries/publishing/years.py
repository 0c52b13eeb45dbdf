"""Which years are published, which may be, and which are due."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, partial
from itertools import takewhile

from django.utils import timezone

from rankings.models import Category
from rankings.queries.moderation.queue import count_undecided
from rankings.queries.publishing.editions import CategoryEditions, editions_of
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


@dataclass(frozen=True)
class PastYears:
    """What has become of a category's ended years.

    Each answer is read when it is first wanted, and then kept. After a write, make a new one.
    """

    category: Category

    @cached_property
    def editions(self) -> CategoryEditions:
        return editions_of(self.category)

    @cached_property
    def ended(self) -> range:
        """From the first review's on."""
        return range(first_review_year(self.category) or current_year(), current_year())

    @property
    def unpublished(self) -> list[int]:
        return [year for year in self.ended if not self.editions.find(year)]

    @cached_property
    def due(self) -> list[int]:
        """Those that are published without anyone asking.

        A withdrawn year is left to staff. So is one that ended before the site held a review:
        its reviews come by import, and only staff know when that is complete.
        """
        never_published = [year for year in self.unpublished if not self.editions.withdrawn(year)]
        held_a_review = partial(held_a_review_when_ended, self.category)
        return sorted(takewhile(held_a_review, reversed(never_published)))

    @property
    def closing(self) -> int | None:
        """Last year, while it is due and could still wait for moderators."""
        year = current_year() - 1
        in_time = timezone.now() < end_of(year) + LONGEST_WAIT
        return year if in_time and year in self.due else None

    @cached_property
    def wait(self) -> Wait | None:
        if (year := self.closing) and (reviews := count_undecided(self.category, year)):
            return Wait(self.category, year, reviews)
        return None


def first_open_year(category: Category) -> int | None:
    """The first year whose methodology may still change; None while nothing is published."""
    latest = editions_of(category).latest
    return latest.year + 1 if latest else None


def unsettled_years() -> list[PastYears]:
    """Those of each category in which the yearly job has yet to deal with last year."""
    unsettled = Category.objects.filter(state__settled_year__lt=current_year() - 1)
    return [PastYears(category) for category in unsettled]


def current_waits() -> list[Wait]:
    return [years.wait for years in unsettled_years() if years.wait]
