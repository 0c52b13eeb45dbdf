"""Entities that may be the one that a visitor misses."""

from difflib import SequenceMatcher

from django.db.models import Case, Expression, Value, When

from rankings.folding import fold
from rankings.models import Category, Entity

_MOST_WORDS = 8
_STEM = 4  # Only a word's start is looked up, so that a slip later in it still finds it.
_CANDIDATES = 200
_ALIKE = 0.75
_MOST_SHOWN = 5


def likely_duplicates(category: Category, *, name: str, place: str = "") -> list[Entity]:
    """Those with much the same name, the likeliest first."""
    name, place = fold(name), fold(place)
    hits: Expression = Value(0)
    for word in f"{name} {place}".split()[:_MOST_WORDS]:
        hits = hits + Case(When(search_text__contains=f" {word[:_STEM]}", then=1), default=0)
    listed = category.entities.listed().defer("description").alias(hits=hits)
    candidates = listed.filter(hits__gt=0).order_by("-hits", "pk")[:_CANDIDATES]
    alike = [entity for entity in candidates if _likeness(name, entity.search_name) >= _ALIKE]
    alike.sort(key=lambda e: -_likeness(name, e.search_name) - _likeness(place, fold(e.place)) / 2)
    return alike[:_MOST_SHOWN]


def _likeness(one: str, other: str) -> float:
    """From 0 to 1. A name that only adds words to the other is alike, in any order."""
    fewer, more = sorted((set(one.split()), set(other.split())), key=len)
    floor = _ALIKE if fewer and fewer <= more else 0
    return max(floor, SequenceMatcher(None, one, other).ratio()) if fewer else 0
