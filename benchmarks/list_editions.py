"""The race to publish a list."""

from functools import partial

from benchmarks.data import settle
from benchmarks.racing import Race, digest, timed
from benchmarks.usual.models import ListRank
from rankings.services.publishing.editions import publish_year
from rankings.years import JANUARY

YEARS = 4  # That are published.
_COMPARED = ("entity", "rank", "previous_rank", "best_rank", "worst_rank", "grade")


def publishing(recipe):
    """Each round publishes the next of the last years, with moves from the one before."""
    entities = recipe.ranked_list.category.entities.count()
    name = f"Publish a list of {entities:,} with {recipe.factors.count()} factors"
    sides = partial(_usual, recipe), partial(_publish, recipe)
    return Race(
        name, 2, *sides, rounds=YEARS - 1, before_round=lambda _: settle(), with_memory=True
    )


def _usual(recipe, number):
    from benchmarks.usual.lists import publish_list  # pandas would add to the product's memory.

    year = _year_of(number)
    seconds = timed(publish_list, recipe, year)
    return seconds, _answer(ListRank.objects.filter(year=year))


def _publish(recipe, number):
    ranked_list, year = recipe.ranked_list, _year_of(number)
    seconds = timed(publish_year, category=ranked_list.category, ranked_list=ranked_list, year=year)
    return seconds, _answer(ranked_list.editions.published().get(year=year).rows)


def _year_of(number):
    return JANUARY.current_year - YEARS + number


def _answer(rows):
    return digest(rows.order_by("entity_id").values_list(*_COMPARED))
