"""A list's recipes, as its pages show them."""

from django.db.models import Prefetch, prefetch_related_objects

from rankings.models import Factor, RankedList, Recipe
from rankings.queries.publishing.methodologies import every_version


def factors_of(recipe: Recipe) -> list[Factor]:
    """In the order in which standings store their inputs."""
    with_sources = Prefetch("factors", Factor.objects.select_related("fact", "question"))
    prefetch_related_objects([recipe], with_sources)
    return list(recipe.factors.all())


def recipes_with_forerunners(ranked_list: RankedList) -> list[tuple[Recipe, Recipe | None]]:
    """Every version, the newest first, with the one that governed its first year until then."""
    pairs: list[tuple[Recipe, Recipe | None]] = []
    by_start: dict[int, Recipe] = {}
    for recipe in reversed(every_version(ranked_list)):
        start = recipe.from_year or 0
        begun = [
            earlier
            for year, earlier in sorted(by_start.items())
            if year <= start
            and not (earlier.cancelled_at and earlier.cancelled_at <= recipe.set_at)
        ]
        pairs.append((recipe, begun[-1] if begun else None))
        by_start[start] = recipe
    return pairs[::-1]
