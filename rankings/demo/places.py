"""Fictional places, and the ratings that they get over the years."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from random import Random
from statistics import NormalDist

from rankings.demo.wording import Words, invent_roots, load_words, spell
from rankings.models import Category, Entity
from rankings.scoring.ranking import Rules
from rankings.years import JANUARY

FIRST_YEAR = 2018
# The neighborhood that the old threshold method takes from unranked to first in a year.
NEWCOMER = "Larkspur Hollow"
_NEWCOMER_YEARS = (2020, 2020, 2020, 2020, 2021, 2021)

_SPREAD_OF_POPULARITY = 1.5  # Of its logarithm: a few places get most of the reviews.
_SPREAD_OF_QUALITY = 0.65
_SPREAD_OF_OPINION = 1.1
_YEARLY_DRIFT = 0.1


@dataclass
class Place:
    entity: Entity
    topics: list[Words]  # From its best side to its worst.
    merit: float  # How good it was at first, in standard deviations from the typical place.
    ratings: list[tuple[datetime, int]]


def invent_places(category: Category, *, seed: int, now: datetime) -> list[Place]:
    words, names = load_words(category.slug), load_words("names")
    random = Random(f"{seed} {category.slug}")
    places = []
    for number, root in enumerate(invent_roots(random, words["places"]), 1):
        home = random.randrange(len(names["towns"]))
        town = names["towns"][home]
        entity = Entity(
            category=category,
            external_id=f"{category.singular}-{number}",
            name=spell(random.choice(words["names"]), random, root=root),
            city=town,
            region=names["regions"][home % len(names["regions"])],
            website=f"https://{root.lower()}-{category.singular}.example",
            description=spell(words["about"], random, town=town),
        )
        fame = NormalDist().inv_cdf(1 - number / (words["places"] + 1))
        # Each place has dice of its own, so its past is the same whenever the demo is made.
        own = Random(f"{seed} {entity.external_id}")
        topics = random.sample(words["topics"], len(words["topics"]))
        rate = words["reviews_a_year"] * own.lognormvariate(fame * _SPREAD_OF_POPULARITY, 0.1)
        quality = own.gauss(words["mean_rating"] + 0.3 * fame, _SPREAD_OF_QUALITY)
        merit = (quality - words["mean_rating"]) / _SPREAD_OF_QUALITY
        places.append(Place(entity, topics, merit, list(_ratings(own, rate, quality, now=now))))
    if category.slug == "neighborhoods":
        _make_newcomer(places[-1], random)
    return places


def _ratings(
    random: Random, rate: float, quality: float, *, now: datetime
) -> Iterator[tuple[datetime, int]]:
    given: list[int] = []
    for year in range(FIRST_YEAR, JANUARY.year_of(now) + 1):
        quality += random.gauss(0, _YEARLY_DRIFT)
        growth = min(0.7 + 0.08 * (year - FIRST_YEAR), 1.2)
        count = int(rate * growth * random.uniform(0.6, 1.4) + random.random())
        for moment in sorted(_moment_in(year, random) for _ in range(count)):
            rating = min(max(round(random.gauss(quality, _SPREAD_OF_OPINION)), 1), 5)
            if given == [5] * (Rules.threshold - 1):
                rating = min(rating, 4)  # Only the newcomer reaches the threshold unblemished.
            given.append(rating)
            if moment < now:
                yield moment, rating


def _make_newcomer(place: Place, random: Random) -> None:
    place.entity.name = NEWCOMER
    place.entity.website = ""
    place.entity.description = (
        f"A fictional neighborhood of a few quiet streets on the edge of {place.entity.city}."
        " It got four five-star reviews in 2020, and two more in 2021."
    )
    place.ratings = sorted((_moment_in(year, random), 5) for year in _NEWCOMER_YEARS)


def _moment_in(year: int, random: Random) -> datetime:
    start = JANUARY.start_of(year)
    return (start + (JANUARY.end_of(year) - start) * random.random()).replace(microsecond=0)
