"""Which edition? Pages, downloads, the API and commands all ask here."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from django.db.models import QuerySet

from rankings.models import Category, Edition

_LATEST_FIRST = ("-year", "-revision")


@dataclass(frozen=True)
class CategoryEditions:
    """A category's editions, as one query found them. Its lists have the latest first."""

    category: Category
    stored: list[Edition]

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
        """The latest, or the live ranking until an edition holds half of its reviews."""
        latest = self.latest
        return latest if latest and 2 * latest.reviews >= self.live.reviews else self.live

    def find(self, year: int, revision: int | None = None) -> Edition | None:
        """The year's revision in force, or the named one even if it was corrected or withdrawn."""
        if revision is None:
            return next((each for each in self.published if each.year == year), None)
        return {(each.year, each.revision): each for each in self.on_record}.get((year, revision))

    def withdrawn(self, year: int) -> Edition | None:
        """The year's last revision, if its withdrawal has left the year unpublished."""
        last = next((each for each in self.on_record if each.year == year), None)
        return last if last and not last.is_published else None


def editions_of(category: Category) -> CategoryEditions:
    stored = category.editions.for_showing().order_by(*_LATEST_FIRST)
    return CategoryEditions(category, list(stored))


def editions_by_category() -> list[CategoryEditions]:
    """Those of every category, by name. They lack what `for_showing` adds."""
    stored = Edition.objects.select_related("category").order_by("category", *_LATEST_FIRST)
    groups = groupby(stored, key=attrgetter("category"))
    return [CategoryEditions(category, list(group)) for category, group in groups]


def edition_history(category: Category) -> QuerySet[Edition]:
    """`CategoryEditions.on_record`, for reading a page at a time."""
    return category.editions.on_record().for_showing().order_by(*_LATEST_FIRST)


def edition_by_id(category: Category, pk: int | None) -> Edition | None:
    """Whatever its status. A live ranking is gone once it has been replaced twice."""
    return category.editions.for_showing().filter(pk=pk or 0).first()
