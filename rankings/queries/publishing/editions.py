"""Which edition? Pages, downloads, the API and commands all ask here."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from django.db.models import Q, QuerySet

from rankings.models import Category, Edition, RankedList, Series
from rankings.models.edition import EditionQuerySet
from rankings.models.ranked_list import category_of, list_of
from reviewsite.compiled import Rows, compiled_once

_LATEST_FIRST = ("-year", "-revision")


@dataclass(frozen=True)
class CategoryEditions:
    """The editions of a star ranking or of one list, as one query found them, the latest first."""

    series: Series
    stored: list[Edition]

    @property
    def category(self) -> Category:
        return category_of(self.series)

    @property
    def ranked_list(self) -> RankedList | None:
        return list_of(self.series)

    @property
    def live(self) -> Edition:
        return next(each for each in self.stored if each.status == Edition.Status.LIVE)

    @property
    def on_record(self) -> list[Edition]:
        return [each for each in self.stored if not each.is_live]

    @property
    def published(self) -> list[Edition]:
        return [each for each in self.stored if each.is_published]

    @property
    def in_force(self) -> list[Edition]:
        return [self.live, *self.published]

    @property
    def latest(self) -> Edition | None:
        return next(iter(self.published), None)

    @property
    def default(self) -> Edition:
        """The latest, or the live ranking until an edition holds half of its reviews.

        A list's edition must also hold half as many entities.
        """
        latest, live = self.latest, self.live
        if not latest or 2 * latest.reviews < live.reviews:
            return live
        return live if self.ranked_list and 2 * latest.ranked < live.ranked else latest

    def find(self, year: int, revision: int | None = None) -> Edition | None:
        """The year's revision in force, or the named one even if it was corrected or withdrawn."""
        if revision is None:
            return next((each for each in self.published if each.year == year), None)
        return {(each.year, each.revision): each for each in self.on_record}.get((year, revision))

    def withdrawn(self, year: int) -> Edition | None:
        """The year's last revision, if its withdrawal has left the year unpublished."""
        last = next((each for each in self.on_record if each.year == year), None)
        return last if last and not last.is_published else None


def editions_of(series: Series) -> CategoryEditions:
    """A category stands for its star ranking alone, here as in all of this package."""
    stored = _editions(series, of_list=isinstance(series, RankedList))
    return CategoryEditions(series, [_of(series, edition) for edition in stored])


@compiled_once
def _editions(series: Series, *, of_list: bool) -> Rows:
    return _stored(series, of_list).for_showing().order_by(*_LATEST_FIRST)


def live_edition(series: Series) -> Edition | None:
    """None only while the series is being made."""
    return _live.first(series, of_list=isinstance(series, RankedList))


@compiled_once
def _live(series: Series, *, of_list: bool) -> Rows:
    return _stored(series, of_list).live()


def published_edition(series: Series, year: int) -> Edition | None:
    return _published.first(series, year, of_list=isinstance(series, RankedList))


@compiled_once
def _published(series: Series, year: int, *, of_list: bool) -> Rows:
    return _stored(series, of_list).published().filter(year=year)


def _stored(series: Series, of_list: bool) -> EditionQuerySet:
    """`series.editions`, for the stand-in of a compiled query."""
    its_own = Q(ranked_list=series) if of_list else Q(category=series, ranked_list=None)
    return Edition.objects.filter(its_own)


def editions_by_category(among: Collection[Category] | None = None) -> list[CategoryEditions]:
    """Those of every star ranking, by name. They lack what `for_showing` adds."""
    stored = Edition.objects.filter(ranked_list=None).select_related("category")
    if among is not None:
        stored = stored.filter(category__in=among)
    return _by_series(stored.order_by("category", *_LATEST_FIRST))


def editions_by_list(category: Category | None = None) -> list[CategoryEditions]:
    """Those of every list of the site or of one category, in the order that staff gave them."""
    stored = (category.all_editions if category else Edition.objects).exclude(ranked_list=None)
    stored = stored.for_showing().select_related("category", "ranked_list__category")
    return _by_series(stored.order_by("category", "ranked_list", *_LATEST_FIRST))


def edition_history(series: Series) -> QuerySet[Edition]:
    """`CategoryEditions.on_record`, for reading a page at a time."""
    editions = series.editions.on_record().for_showing().select_related("category")
    editions = editions.select_related("methodology__category", "recipe__ranked_list__category")
    return editions.order_by(*_LATEST_FIRST)


def all_series(category: Category) -> list[Series]:
    """Its star ranking, and then its lists."""
    return [category, *category.lists.all()]


def is_in_addresses(category: Category) -> bool:
    """Whether its slug is in the address of a published edition, its own or a list's."""
    return category.all_editions.published().exists()


def _of(series: Series, edition: Edition) -> Edition:
    """Spare it, and the versions that `for_showing` read with it, a query for their owner."""
    edition.category = edition.methodology.category = category_of(series)
    if edition.recipe and isinstance(series, RankedList):
        edition.ranked_list = edition.recipe.ranked_list = series
    return edition


def _by_series(stored: QuerySet[Edition]) -> list[CategoryEditions]:
    groups = groupby(stored, key=attrgetter("series"))
    return [CategoryEditions(series, list(group)) for series, group in groups]
