"""Listed entities that may be the one that a visitor wants to add."""

from difflib import SequenceMatcher

import numpy as np

from rankings.folding import fold
from rankings.models import Category, Entity
from rankings.queries.search.entities import shortlist
from rankings.queries.search.terms import terms_of
from rankings.queries.search.word_index import word_index

_MOST_WORDS = 8
_STEM = 4  # Only a word's start is looked up, so that a slip later in it still finds it.
_ALIKE = 0.8
_MOST_SHOWN = 5


def likely_duplicates(category: Category, *, name: str, place: str = "") -> list[Entity]:
    """Those with much the same name, the likeliest first."""
    name, place = fold(name), fold(place)
    index = word_index()
    hits = np.zeros(len(index.ids), dtype=int)
    for term in terms_of(f"{name} {place}"):
        hits += index.matching(term) | index.with_word_begun(term[:_STEM])
    most_hits_first = np.argsort(-hits, kind="stable")[: np.count_nonzero(hits)]
    found = shortlist(index.ids[most_hits_first], category.entities.all())
    candidates = found.defer("description").order_by("pk")
    alike = [entity for entity in candidates if _is_alike(name, entity.search_name)]
    alike.sort(key=lambda e: -_likeness(name, e.search_name) - _likeness(place, fold(e.place)) / 2)
    return alike[:_MOST_SHOWN]


def _is_alike(typed: str, listed: str) -> bool:
    """Whether every word of either name is in the other, give or take a slip."""
    same = [
        [_is_same_word(one, other) for other in listed.split()[:_MOST_WORDS]]
        for one in typed.split()[:_MOST_WORDS]
    ]
    return bool(typed and listed) and (
        all(map(any, same)) or all(map(any, zip(*same, strict=True)))
    )


def _is_same_word(typed: str, listed: str) -> bool:
    is_cut_short = len(typed) >= _STEM and listed.startswith(typed)  # "univ"
    is_contracted = typed == listed[0] + listed[-1] or listed == typed[0] + typed[-1]  # "st", "mt"
    return is_cut_short or is_contracted or _likeness(typed, listed) >= _ALIKE


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()
