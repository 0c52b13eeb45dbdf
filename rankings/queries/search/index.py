"""Every entity's words, in each process's memory.

No index that both databases have finds the start of a word or a misspelt one. After a change, only
the entities that were written since are read, into a small segment beside the large one.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate, islice
from math import inf
from threading import Lock
from typing import Self

import numpy as np
from django.db.models import Q

from rankings.caching.results import cached
from rankings.models import CategoryState, Entity
from rankings.queries.search.segment import NAME, Listed, Rows, Segment
from rankings.queries.stamps import names_stamp
from rankings.scoring.stars import Mask

Versions = dict[int, int]  # Each category's `entities_version`.

_FEW = 50
_MOST_HOLDING = 100
_LAST_CHARACTER = "\U0010ffff"


@dataclass(frozen=True)
class Part:
    segment: Segment
    since: Versions  # It has the entities that were written after these.
    is_current: Mask  # False for a name whose entity has been written again, or deleted.

    @classmethod
    def whole(cls, segment: Segment, since: Versions) -> Self:
        return cls(segment, since, np.ones(len(segment.names), dtype=bool))


class NameIndex:
    """Its segments as one. Rows are places in `names`, and may come in any order, or twice."""

    def __init__(self, parts: list[Part], versions: Versions) -> None:
        self.parts, self.versions = parts, versions
        self.is_current = np.concatenate([np.zeros(0, bool), *(p.is_current for p in parts)])
        offsets = accumulate((len(part.is_current) for part in parts), initial=0)
        self._segments = list(zip((part.segment for part in parts), offsets, strict=False))
        self.names = {
            column: np.concatenate(
                [np.zeros(0, NAME[column]), *(s.names[column] for s, _ in self._segments)]
            )
            for column in NAME.names or ()
        }

    def __len__(self) -> int:
        return len(self.is_current)

    def with_word(self, word: str) -> Rows:
        return self._between(word, f"{word} ")

    def with_word_begun(self, start: str) -> Rows:
        return self._between(start, start + _LAST_CHARACTER)

    def with_word_holding(self, part: str) -> Rows:
        """By the first `_MOST_HOLDING` such words of each segment."""
        words = {w for s, _ in self._segments for w in islice(s.words_holding(part), _MOST_HOLDING)}
        return np.concatenate([self.with_word(word) for word in {part, *words}])

    def with_keys(self, keys: Iterable[int]) -> Rows:
        wanted = np.fromiter(keys, np.int64)
        return np.concatenate([each.with_keys(wanted) + offset for each, offset in self._segments])

    def words_near(self, typed: str, slips: int) -> list[tuple[int, str]]:
        return sorted(
            {near for each, _ in self._segments for near in each.words_near(typed, slips)}
        )

    def mask(self, *rows: Rows) -> Mask:
        mask = np.zeros(len(self), dtype=bool)
        for some in rows:
            mask[some] = True
        return mask

    def _between(self, first: str, beyond: str) -> Rows:
        return np.concatenate(
            [each.between(first, beyond) + offset for each, offset in self._segments]
        )


@dataclass
class _Kept:
    index: NameIndex = field(default_factory=lambda: NameIndex([], {}))
    stamp: object = None
    lock: Lock = field(default_factory=Lock)


@cached(seconds=inf)
def _kept() -> _Kept:
    return _Kept()


def name_index() -> NameIndex:
    kept = _kept()
    with kept.lock:
        # The stamp is read first, so that an old index is never kept under a new stamp.
        if (stamp := names_stamp()) != kept.stamp:
            kept.index, kept.stamp = _brought_up_to_date(kept.index), stamp
        return kept.index


def _brought_up_to_date(old: NameIndex) -> NameIndex:
    versions = dict(CategoryState.objects.values_list("pk", "entities_version"))
    parts, since = list(old.parts), old.versions
    if any(versions.get(category, inf) < version for category, version in since.items()):
        parts, since = [], {}  # A backup was restored.
    # Segments of a like size are read again as one, so they stay few, and the large ones stay.
    size = Entity.objects.filter(_written(since, versions)).count() if parts else 0
    while parts and len(parts[-1].is_current) <= 2 * size + _FEW:
        last = parts.pop()
        since, size = last.since, size + len(last.is_current)

    rows = Entity.objects.filter(_written(since, versions)).values_list(*Listed._fields)
    segment = Segment(map(Listed._make, rows.iterator(5000)))
    for place, part in enumerate(parts):
        is_replaced = np.isin(part.segment.names["entity"], segment.names["entity"])
        parts[place] = Part(part.segment, part.since, part.is_current & ~is_replaced)
    parts.append(Part.whole(segment, since))
    for category, version in since.items():
        if versions.get(category) != version:
            _drop_deleted(parts, category)
    return NameIndex(parts, versions)


def _written(since: Versions, versions: Versions) -> Q:
    written = Q(category__in=versions.keys() - since.keys())
    for category, version in since.items():
        if versions.get(category, version) != version:
            written |= Q(category=category, version__gt=version)
    return written


def _drop_deleted(parts: list[Part], category: int) -> None:
    """A deleted entity leaves no version behind, but it shows in the count."""
    stored = Entity.objects.filter(category=category)
    own = [(part, part.segment.names["category"] == category) for part in parts]
    known = sum((rows & p.is_current & ~p.segment.names["is_alias"]).sum() for p, rows in own)
    if stored.count() != known:
        present = list(stored.values_list("pk", flat=True))
        for part, rows in own:
            part.is_current[rows & ~np.isin(part.segment.names["entity"], present)] = False
