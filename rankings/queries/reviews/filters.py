"""Which of an entity's reviews a reader wants, and how many those are."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from django.db import models
from django.db.models import Count, F
from django.utils.translation import gettext_lazy as _

from rankings.models import Entity, Review
from rankings.models.drive import Label
from rankings.models.review import ReviewQuerySet
from rankings.queries.reviews.labels import labelled, revealed_drives
from rankings.queries.search.reviews import HasPhrase
from reviewsite.compiled import Rows, compiled_once

LONGEST_SEARCH = 100
_MOST_WORDS = 8
ALL_RATINGS = (1, 2, 3, 4, 5)


class Tone(models.TextChoices):
    POSITIVE = "positive", _("Positive (4–5 stars)")
    CRITICAL = "critical", _("Critical (1–2 stars)")


_RATINGS_OF_TONE: dict[str, tuple[int, ...]] = {Tone.POSITIVE: (4, 5), Tone.CRITICAL: (1, 2)}


class ReviewFilter(NamedTuple):
    """A review must meet all that is given."""

    rating: int | None = None
    tone: str = ""
    relation: str = ""
    label: str = ""
    words: str = ""  # Each is sought in the title and the text, and never in a name.

    @property
    def ratings(self) -> list[int]:
        of_tone = _RATINGS_OF_TONE.get(self.tone, ALL_RATINGS)
        return [rating for rating in of_tone if self.rating in (None, rating)]

    def narrow(self, entity: Entity) -> ReviewQuerySet:
        """The entity's visible reviews that meet it."""
        reviews = Review.objects.visible().filter(entity=entity)
        if self.rating or self.tone:
            reviews = reviews.filter(rating__in=self.ratings)
        if self.relation:
            reviews = reviews.filter(relation=self.relation)
        if self.label:
            reviews = labelled(reviews, entity, self.label)
        if self._sought:
            reviews = reviews.listed()  # The rest have no words, and this index skips them.
        for word in self._sought:
            reviews = reviews.filter(HasPhrase(F("title"), word) | HasPhrase(F("text"), word))
        return reviews

    @property
    def _sought(self) -> list[str]:
        """The words, without the punctuation around them. What stands in quotes is one phrase."""
        parts = self.words.replace("“", '"').replace("”", '"').split('"')
        words = [word.strip(".,;:!?") or word for part in parts[::2] for word in part.split()]
        return list(dict.fromkeys(filter(str.strip, words + parts[1::2])))[:_MOST_WORDS]


class _Group(NamedTuple):
    rating: int
    relation: str
    label: str
    size: int


class ListedCounts:
    """How many reviews an entity's page lists. One query serves every filter but a search."""

    def __init__(self, entity: Entity) -> None:
        rows = _counts(entity, wanted=ReviewFilter())
        drives = revealed_drives({drive for drive, *_ in rows if drive})
        labels = {pk: drive.label.value for pk, drive in drives.items()}
        self._entity = entity
        self.groups = [
            _Group(rating, relation, labels.get(drive, ""), size)
            for drive, relation, rating, size in rows
        ]
        self.total = sum(group.size for group in self.groups)

    def histogram(self, wanted: ReviewFilter) -> list[int]:
        """Of those that meet the filter, from one star to five."""
        if wanted.words:
            return _by_rating(row[-2:] for row in _counts(self._entity, wanted=wanted))
        ratings = wanted.ratings
        return _by_rating(
            (group.rating, group.size)
            for group in self.groups
            if group.rating in ratings
            and wanted.relation in ("", group.relation)
            and wanted.label in ("", group.label)
        )

    @cached_property
    def relations(self) -> dict[str, int]:
        return self._sizes_by("relation")

    @cached_property
    def labels(self) -> dict[Label, int]:
        sizes = self._sizes_by("label")
        return {label: sizes[label] for label in Label if label in sizes}

    def _sizes_by(self, field: str) -> dict[str, int]:
        sizes: dict[str, int] = defaultdict(int)
        for group in self.groups:
            sizes[getattr(group, field)] += group.size
        return {key: size for key, size in sizes.items() if key}


@compiled_once
def _counts(entity: Entity, *, wanted: ReviewFilter) -> Rows:
    listed = wanted.narrow(entity).listed()
    return listed.values_list("drive", "relation", "rating").annotate(Count("pk"))


def _by_rating(counts: Iterable[tuple[int, int]]) -> list[int]:
    histogram = [0] * 5
    for rating, count in counts:
        histogram[rating - 1] += count
    return histogram
