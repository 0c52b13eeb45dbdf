"""What all of a category's pages have in common, read once by each process."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rankings.caching.results import cached
from rankings.models import Category, Condition, Edition, Fact, Factor, Question, RankedList, Recipe
from rankings.models.edition import EditionQuerySet
from rankings.queries.publishing.editions import CategoryEditions
from rankings.queries.publishing.methodologies import recipe_terms
from rankings.queries.stamps import OutlineStamp, outline_stamp
from reviewsite.compiled import compiled_once

_MOST_CATEGORIES = 200


# No two are equal, so what was cached for one is never shown for the next.
@dataclass(frozen=True, eq=False)
class Outline:
    """Every request shares these objects: change none, and use none for a write.

    A review does not renew it, so `category.state.version` may be behind.
    """

    category: Category
    questions: list[Question]
    facts: list[Fact]
    stars: CategoryEditions
    lists: list[CategoryEditions]  # In the order that staff gave them.
    # The same object until more changes than a live ranking that no list leads with.
    settled: object

    @property
    def cache_key(self) -> int:
        return self.category.pk

    @cached_property
    def lists_with_rows(self) -> list[CategoryEditions]:
        return [each for each in self.lists if each.default.ranked]

    def editions(self, list_slug: str = "") -> CategoryEditions | None:
        """Those of one list, or of the star ranking."""
        if not list_slug:
            return self.stars
        return next((each for each in self.lists if each.series.slug == list_slug), None)


def outline_of(category: int | str) -> Outline:
    """By its id or its slug. It costs one small query, and may raise `Category.DoesNotExist`."""
    if not (stamp := outline_stamp(category)):
        raise Category.DoesNotExist
    return _outline(stamp.category, stamp=stamp)


@cached(most=_MOST_CATEGORIES)
def _outline(category: int, *, stamp: OutlineStamp) -> Outline:
    editions = _editions(category)
    recipes = {each.recipe_id for each in editions if each.recipe_id}
    defined = _definitions(category, recipes=recipes, stamp=stamp.definitions)
    by_id = {each.pk: each for each in editions}
    by_list: dict[RankedList | None, list[Edition]] = defaultdict(list)
    for edition in editions:
        edition.category = edition.methodology.category = defined.category
        edition.previous = by_id.get(edition.previous_id or 0)
        if edition.recipe_id in defined.recipes:
            edition.recipe = defined.recipes[edition.recipe_id]
            edition.ranked_list = edition.recipe.ranked_list
        elif edition.recipe_id:  # Its list has just been deleted.
            continue
        by_list[edition.ranked_list].append(edition)
    stars = CategoryEditions(defined.category, by_list[None])
    in_order = sorted(filter(None, by_list), key=lambda each: (each.position, each.pk))
    lists = [CategoryEditions(each, by_list[each]) for each in in_order]
    settled = _settled(
        category,
        definitions=stamp.definitions,
        on_record=[(each.pk, each.status) for each in editions if not each.is_live],
        leading=[each.default.pk for each in lists if each.default.ranked],
    )
    return Outline(defined.category, defined.questions, defined.facts, stars, lists, settled)


@cached(most=_MOST_CATEGORIES)
def _settled(category: int, **stamps: object) -> object:
    return object()


@compiled_once
def _editions(category: int) -> EditionQuerySet:
    editions = Edition.objects.filter(category=category).for_showing()
    return (
        editions.select_related(None).select_related("methodology").order_by("-year", "-revision")
    )


class _Definitions(NamedTuple):
    """The part that a new live ranking leaves as it was."""

    category: Category
    questions: list[Question]
    facts: list[Fact]
    recipes: dict[int, Recipe]


@cached(most=_MOST_CATEGORIES)
def _definitions(pk: int, *, recipes: set[int], stamp: object) -> _Definitions:
    category = Category.objects.select_related("state").prefetch_related("lists").get(pk=pk)
    stored = Recipe.objects.select_related("ranked_list").prefetch_related(*recipe_terms())
    found = stored.in_bulk(recipes)
    for recipe in found.values():
        recipe.ranked_list.category = category
        terms: list[Factor | Condition] = [*recipe.factors.all(), *recipe.conditions.all()]
        for term in terms:
            if term.fact:
                term.fact.category = category
    return _Definitions(category, [*category.questions.all()], [*category.facts.all()], found)
