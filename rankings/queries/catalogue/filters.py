"""What a ranking can be narrowed by: a place, and conditions on facts."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef

from rankings.caching.results import cached
from rankings.folding import fold
from rankings.models import Category, Condition, Fact, FactValue

_MOST_CHOICES = 5000  # A filter finds further ones only as they are spelt.


@dataclass(frozen=True)
class Filters:
    """An entity must pass them all. It is false if there is none."""

    region: str = ""
    city: str = ""
    conditions: tuple[Condition, ...] = ()  # Unsaved, and one at most for each fact.

    def __bool__(self) -> bool:
        return bool(self.region or self.city or self.conditions)


@cached(depends_on=lambda category: category.state.facts_changed, most=20)
def facts_to_filter_by(category: Category) -> list[Any]:
    """All its facts, each with `has_values`."""
    values = FactValue.objects.filter(fact=OuterRef("pk"))
    return list(category.facts.annotate(has_values=Exists(values)))


@cached(depends_on=lambda fact: fact.version, most=100)
def choices_of(fact: Fact) -> list[str]:
    """The values that a choice fact has in any year, in alphabetical order."""
    choices = fact.values.values_list("choice", flat=True).distinct()[:_MOST_CHOICES]
    return sorted(choices, key=lambda choice: (fold(choice), choice))
