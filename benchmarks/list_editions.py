"""The race to publish a list of eight facts, each known for most entities in each of ten years."""

from functools import partial

import numpy as np
from django.db import transaction

from benchmarks.data import settle
from benchmarks.racing import Race, digest, timed
from benchmarks.usual.models import ListRank
from rankings.models import Fact, Factor, FactValue
from rankings.services.bulk import insert_rows
from rankings.services.catalogue.facts import save_fact
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.lists import set_list
from rankings.years import JANUARY

_PERCENTS = (25, 20, 15, 10, 10, 10, 5, 5)
YEARS = 4  # That are published.
_YEARS_KNOWN = 10
_COMPARED = ("entity", "rank", "previous_rank", "best_rank", "worst_rank", "grade")


def publishing(recipe):
    """Each round publishes the next of the last years, with moves from the one before."""
    entities = recipe.ranked_list.category.entities.count()
    name = f"Publish a list of {entities:,} with {len(_PERCENTS)} factors"
    sides = partial(_usual, recipe), partial(_publish, recipe)
    return Race(name, 2, *sides, rounds=YEARS - 1, with_memory=True)


def create_list(category):
    ids = list(category.entities.order_by("pk").values_list("pk", flat=True))
    entities = len(ids)
    random, factors = np.random.default_rng(0), []
    years = range(JANUARY.current_year - _YEARS_KNOWN, JANUARY.current_year)
    for number, percent in enumerate(_PERCENTS):
        fact = save_fact(Fact(category=category, slug=f"fact-{number}", label=f"Fact {number}"))
        factors.append(Factor(fact=fact, percent=percent, low_is_better=number == 2))
        values = random.normal(1000, 200, (entities, 1)) + random.normal(
            0, 50, (entities, _YEARS_KNOWN)
        )
        known = (random.random(values.shape) < 0.9) & (random.random((entities, 1)) < 0.95)
        rows = (
            (fact.pk, ids[row], years[column], round(values[row, column].item(), 2), "")
            for row, column in np.argwhere(known).tolist()
        )
        columns = ["fact_id", "entity_id", "year", "number", "choice"]
        with transaction.atomic():
            insert_rows(FactValue._meta.db_table, columns, rows)
    settle()
    return set_list(category=category, slug="best", reason="A benchmark.", factors=factors)


def _usual(recipe, number):
    from benchmarks.usual.lists import publish_list  # pandas would add to the product's memory.

    year = _year_of(number)
    settle()
    seconds = timed(publish_list, recipe, year)
    return seconds, _answer(ListRank.objects.filter(year=year))


def _publish(recipe, number):
    ranked_list, year = recipe.ranked_list, _year_of(number)
    settle()
    seconds = timed(publish_year, category=ranked_list.category, ranked_list=ranked_list, year=year)
    return seconds, _answer(ranked_list.editions.published().get(year=year).rows)


def _year_of(number):
    return JANUARY.current_year - YEARS + number


def _answer(rows):
    return digest(rows.order_by("entity_id").values_list(*_COMPARED))
