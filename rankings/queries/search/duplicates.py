"""Listed entities that may be the one that a visitor wants to add."""

from rapidfuzz import fuzz

from rankings.folding import fold
from rankings.models import Category, Entity
from rankings.queries.search.entities import search_entities

_MOST_SHOWN = 5


def likely_duplicates(category: Category, *, name: str, place: str = "") -> list[Entity]:
    """What a search for the name finds. Those that are near the place come first."""
    found = search_entities(name, category=category).entities.defer("description")
    return sorted(found, key=lambda entity: not _is_near(place, entity))[:_MOST_SHOWN]


def _is_near(place: str, entity: Entity) -> bool:
    return fuzz.token_set_ratio(fold(place), fold(entity.place)) >= 80
