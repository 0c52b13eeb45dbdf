"""Which years are published, which may be, and which are due."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, cached_property, partial
from itertools import takewhile
from typing import Self

from django.db.models import Min, Q
from django.utils import timezone

from rankings.caching.results import cached
from rankings.models import AnswerTally, Category, CategoryState, FactValue, RankedList, Series
from rankings.models.category import current_year_of
from rankings.models.fact import UNDATED
from rankings.models.ranked_list import category_of, title_of
from rankings.models.recipe import REVIEWS
from rankings.queries.moderation.queue import count_undecided
from rankings.queries.publishing.editions import (
    CategoryEditions,
    all_series,
    editions_by_category,
    editions_of,
)
from rankings.queries.publishing.list_inputs import Terms, load_sources
from rankings.queries.publishing.methodologies import timeline_of
from rankings.queries.reviews.tallies import ReviewSpan, held_a_review_when_ended, review_spans
from rankings.years import FIRST_YEAR

LONGEST_WAIT = timedelta(days=7)


@dataclass(frozen=True)
class Wait:
    """That an edition is due, and waits for moderators."""

    series: Series
    year: int
    reviews: int

    @property
    def until(self) -> datetime:
        return self.series.calendar.end_of(self.year) + LONGEST_WAIT

    def __str__(self) -> str:
        reviews = f"{self.reviews:,} held or flagged review{'' if self.reviews == 1 else 's'}"
        return (
            f"{title_of(self.series)} {self.series.calendar.label(self.year)} waits for a moderator"
            f" to decide {reviews}. It is published as soon as that is done, or on"
            f" {self.until:%Y-%m-%d} as it then stands."
        )


class _Records:
    """What the years of some categories follow from. Each part is read once, for all of them."""

    def __init__(self, categories: Collection[Category]) -> None:
        self.categories = categories
        self.undecided = cache(count_undecided)

    @cached_property
    def editions(self) -> dict[Category, CategoryEditions]:
        return {each.category: each for each in editions_by_category(self.categories)}

    @cached_property
    def spans(self) -> dict[int, ReviewSpan]:
        return review_spans(self.categories)

    def held_a_review(self, category: Category, year: int) -> bool:
        span = self.spans.get(category.pk)
        return span is not None and span.counted_since < category.calendar.end_of(year)


class PastYears:
    """What has become of the ended years of a star ranking or a list.

    Each answer is read when it is first wanted, and then kept. After a write, make a new one.
    """

    def __init__(self, series: Series, records: _Records | None = None) -> None:
        self.series, self.category = series, category_of(series)
        self._records = records or _Records([self.category])

    @classmethod
    def of_all(cls, series: Collection[Series]) -> list[Self]:
        """They share their queries, so many star rankings take no more than one."""
        records = _Records(set(map(category_of, series)))
        return [cls(each, records) for each in series]

    @cached_property
    def editions(self) -> CategoryEditions:
        """Those of one among many categories lack what `for_showing` adds."""
        if isinstance(self.series, Category) and len(self._records.categories) > 1:
            # One that was deleted a moment ago has none.
            return self._records.editions.get(self.series, CategoryEditions(self.series, []))
        return editions_of(self.series)

    @property
    def reviews(self) -> ReviewSpan | None:
        return self._records.spans.get(self.category.pk)

    @cached_property
    def ended(self) -> range:
        """From the year of the first review or dated value that it is ranked from."""
        this_year = self.series.calendar.current_year
        if isinstance(self.series, RankedList):
            return range(self._first_year_of(self.series), this_year)
        return range(self.reviews.first_year if self.reviews else this_year, this_year)

    @cached_property
    def unpublished(self) -> list[int]:
        """Those that staff can publish. A list may have nothing to rank in some of its years."""
        years = self._without_edition
        if years and isinstance(self.series, RankedList):
            return _with_something_to_rank(self.series, years=years)
        return years

    @property
    def _without_edition(self) -> list[int]:
        return [year for year in self.ended if not self.editions.find(year)]

    @cached_property
    def due(self) -> list[int]:
        """Those that are published without anyone asking.

        A withdrawn year is left to staff. So is one that ended before the site held a review:
        its reviews come by import, and only staff know when that is complete. So is one
        that ended before the list was made, or before the start of the year was changed.
        """
        never_published = [
            year for year in self._without_edition if not self.editions.withdrawn(year)
        ]
        had_begun = partial(had_begun_by, self.series, held_a_review=self._records.held_a_review)
        return sorted(takewhile(had_begun, reversed(never_published)))

    @property
    def closing(self) -> int | None:
        """Last year, while it is due and could still wait for moderators."""
        calendar = self.series.calendar
        year = calendar.current_year - 1
        if timezone.now() >= calendar.end_of(year) + LONGEST_WAIT or self.editions.find(year):
            return None
        return year if year in self.due and _uses_ratings(self.series, year) else None

    @cached_property
    def wait(self) -> Wait | None:
        if (year := self.closing) and (reviews := self._records.undecided(year)[self.category.pk]):
            return Wait(self.series, year, reviews)
        return None

    def _first_year_of(self, ranked_list: RankedList) -> int:
        """Undated values alone can rank it from the year in which it was made."""
        timeline = timeline_of(ranked_list)
        factors = [factor for recipe in timeline.versions for factor in recipe.factors.all()]
        conditions = [each for recipe in timeline.versions for each in recipe.conditions.all()]
        facts = {each.fact_id for each in factors} | {each.fact_id for each in conditions}
        values = FactValue.objects.filter(~Q(year=UNDATED), fact__in=facts)
        answers = AnswerTally.objects.filter(question__in={each.question_id for each in factors})
        years = [rows.aggregate(first=Min("year"))["first"] for rows in (values, answers)]
        if any(factor.key == REVIEWS for factor in factors) and self.reviews:
            years.append(self.reviews.first_year)
        first: int = min(
            filter(None, [*years, ranked_list.calendar.year_of(ranked_list.created_at)])
        )
        return max(first, timeline.first_year or FIRST_YEAR)


def had_begun_by(
    series: Series,
    year: int,
    *,
    held_a_review: Callable[[Category, int], bool] = held_a_review_when_ended,
) -> bool:
    """Whether the site held a review, or the list existed, when the year ended as it now does."""
    end, changed_at = series.calendar.end_of(year), category_of(series).year_start_changed_at
    if changed_at and changed_at >= end:
        return False
    if isinstance(series, RankedList):
        return series.created_at < end
    return held_a_review(series, year)


def first_open_year(series: Series) -> int | None:
    """The first year whose methodology or recipe may still change; None while none is frozen.

    A list that has a review or question factor freezes its category's methodology too.
    """
    is_list = isinstance(series, RankedList)
    editions = series.editions if is_list else category_of(series).all_editions.from_ratings()
    latest = editions.published().order_by("year").last()
    return latest.year + 1 if latest else None


def unsettled_years() -> list[PastYears]:
    """Those of each star ranking and list in which the yearly job has yet to settle last year."""
    unsettled = Category.objects.filter(state__settled_year__lt=current_year_of("year_starts") - 1)
    open_series = [
        series
        for category in unsettled.prefetch_related("lists")
        for series in all_series(category)
        if series is category or had_begun_by(series, category.calendar.current_year - 1)
    ]
    return PastYears.of_all(open_series)


def waits_of(series: Collection[Series]) -> list[Wait]:
    return [years.wait for years in PastYears.of_all(series) if years.wait]


def current_waits() -> list[Wait]:
    return [years.wait for years in unsettled_years() if years.wait]


def _uses_ratings(series: Series, year: int) -> bool:
    return isinstance(series, Category) or timeline_of(series).in_force(year).uses_ratings


@cached(depends_on=lambda each: CategoryState.objects.get(pk=each.category_id).version, most=50)
def _with_something_to_rank(ranked_list: RankedList, *, years: list[int]) -> list[int]:
    timeline = timeline_of(ranked_list)
    terms = {recipe: Terms.of(recipe) for recipe in set(map(timeline.in_force, years))}
    sources = load_sources(ranked_list.category, *terms.values())
    return [year for year in years if sources.ranks_any(terms[timeline.in_force(year)], year)]
