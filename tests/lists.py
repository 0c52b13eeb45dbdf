"""Lists for tests, made through the services."""

from rankings.models import Entity, Fact, Factor, Question
from rankings.models.fact import UNDATED
from rankings.services.catalogue.fact_values import set_values
from rankings.services.catalogue.facts import save_fact
from rankings.services.publishing.lists import set_list
from tests.factories import make_entity


def fact_with(category, slug, values, *, year=UNDATED, **fields):
    """`values` is by entity, or by name. The fact and the entities are made if they are missing."""
    kind = "choice" if any(isinstance(value, str) for value in values.values()) else "number"
    fields = {"label": slug.capitalize(), "kind": kind, **fields}
    fact = category.facts.filter(slug=slug).first()
    fact = fact or save_fact(Fact(category=category, slug=slug, **fields))
    for entity, value in values.items():
        if not isinstance(entity, Entity):
            entity = category.entities.filter(name=entity).first() or make_entity(category, entity)
        set_values(entity, {(fact, year): value}, by=None)
    return fact


def factors(percents):
    """`percents` is by fact, question or "reviews". Below 0 means that low is better."""
    return [
        Factor(
            fact=source if isinstance(source, Fact) else None,
            question=source if isinstance(source, Question) else None,
            percent=abs(percent),
            low_is_better=percent < 0,
        )
        for source, percent in percents.items()
    ]


def make_list(category, percents, slug="best", *, reason="The first recipe.", **options):
    """Make the list, or change its recipe. It has a live ranking at once."""
    recipe = set_list(
        category=category, slug=slug, reason=reason, factors=factors(percents), **options
    )
    return recipe.ranked_list


def worked_list(category, *, year=UNDATED):
    """Best value, which ranks B 53.8697, A 53.0324, C 50 and D 43.0979. E has too few values."""
    graduation = fact_with(category, "graduation", {"A": 90, "B": 70, "C": 70, "D": 50}, year=year)
    price = fact_with(category, "price", {"A": 30000, "B": 10000, "D": 20000, "E": 5000}, year=year)
    return make_list(category, {graduation: 60, price: -40}, "value", name="Best value")
