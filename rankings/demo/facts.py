"""Fictional facts about the places, over several years."""

from collections.abc import Iterator
from math import sqrt
from random import Random

from rankings.demo.places import Place
from rankings.demo.wording import Words, load_words
from rankings.models import Category, Fact, FactValue
from rankings.models.fact import UNDATED
from rankings.services.bulk import insert_rows
from rankings.services.catalogue.facts import save_fact
from rankings.years import JANUARY

FIRST_YEAR_OF_FACTS = 2021

_SHARE_UNKNOWN = 0.03  # Of a fact's places: they have no value in any year.
_SHARE_SKIPPED = 0.04  # Of the others' years.
_YEARLY_WOBBLE = 0.15  # As a part of the spread between places.
_COLUMNS = ["fact_id", "entity_id", "year", "number", "choice"]

Row = tuple[int, int, int, float | None, str]


def add_facts(category: Category, places: list[Place], *, seed: int) -> None:
    facts = {
        save_fact(
            Fact(
                category=category,
                slug=slug,
                kind=Fact.Kind.CHOICE if "choices" in words else Fact.Kind.NUMBER,
                **{name: words[name] for name in ("label", "source", "format") if name in words},
            )
        ): words
        for slug, words in load_words("figures")[category.slug]["facts"].items()
    }
    rows = (row for place in places for row in _rows(place, facts, seed))
    insert_rows(FactValue._meta.db_table, _COLUMNS, rows)


def _rows(place: Place, facts: dict[Fact, Words], seed: int) -> Iterator[Row]:
    chosen, entity = set(), place.entity
    for fact, words in facts.items():
        random = Random(f"{seed} {entity.external_id} {fact.slug}")
        if not fact.is_number:
            [choice] = random.choices(list(words["choices"]), words["choices"].values())
            chosen.add(choice)
            yield fact.pk, entity.pk, UNDATED, None, choice
        elif random.random() > _SHARE_UNKNOWN:
            for year, number in _numbers(words, random, merit=place.merit, chosen=chosen):
                yield fact.pk, entity.pk, year, number, ""


def _numbers(
    words: Words, random: Random, *, merit: float, chosen: set[str]
) -> Iterator[tuple[int, float]]:
    lean, spread, step = words["lean"], words["spread"], words["step"]
    level = words["typical"] * random.lognormvariate(
        spread * lean * merit, spread * sqrt(1 - lean**2)
    )
    for choice, times in words.get("times", {}).items():
        level *= times if choice in chosen else 1
    for year in range(FIRST_YEAR_OF_FACTS, JANUARY.current_year):
        level *= random.lognormvariate(words["growth"], spread * _YEARLY_WOBBLE)
        level = min(level, words.get("most", level))
        if random.random() > _SHARE_SKIPPED:
            yield year, round(float(round(level / step) * step), 3)
