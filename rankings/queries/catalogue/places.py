"""The place that was asked for, those on offer, and the entities that wait for a first review."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from rankings.folding import fold
from rankings.models import Category, Entity
from rankings.models.entity import EntityQuerySet
from rankings.queries.catalogue.atlas import NOWHERE, Atlas, atlas_of
from rankings.queries.reviews.tallies import HAS_REVIEWS
from rankings.scoring.arrays import NOT_FOUND
from rankings.scoring.stars import Ints


class Place(NamedTuple):
    """A region, a city, both or neither."""

    region: str = ""
    city: str = ""

    def __str__(self) -> str:
        return ", ".join(self.chosen.values())

    @property
    def chosen(self) -> dict[str, str]:
        both = {"city": self.city, "region": self.region}
        return {name: value for name, value in both.items() if value}


@dataclass(frozen=True)
class Options:
    """Names in alphabetical order. Thousands can be counted without being spelt or sorted."""

    codes: Ints
    name_of: Callable[[int], str]

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    @cached_property
    def _names(self) -> list[str]:
        return sorted(map(self.name_of, self.codes.tolist()), key=lambda name: (fold(name), name))


class Offer(NamedTuple):
    regions: Options
    cities: Options


def choose_place(category: Category, *, region: str, city: str) -> Place:
    """In its commonest spelling. A name that no entity has stays as it was typed."""
    if not (region or city):
        return Place()
    atlas = atlas_of(category)
    region_code, city_code = atlas.regions.code(region), atlas.cities.code(city)
    return Place(
        region if region_code == NOT_FOUND else atlas.region_name(region_code),
        city if city_code == NOT_FOUND else atlas.city_name(city_code, region_code),
    )


def place_of(entity: Entity) -> Place:
    return choose_place(entity.category, region=entity.region, city=entity.city)


def offer(atlas: Atlas, rows: Ints, *, region: str = "") -> Offer:
    """The regions of these rows, and their cities in one region or in all."""
    code = atlas.regions.code(region)
    there = rows if code == NOWHERE else rows[atlas.regions.codes[rows] == code]
    regions = Options(atlas.regions.present(rows), atlas.region_name)
    return Offer(regions, cities_on_offer(atlas, there, code))


def cities_on_offer(atlas: Atlas, rows: Ints, region: int) -> Options:
    return Options(atlas.cities.present(rows), lambda city: atlas.city_name(city, region))


def found_elsewhere(category: Category, place: Place) -> list[Place] | None:
    """None if the place has an entity. Otherwise, its city's namesakes in other regions."""
    atlas = atlas_of(category)
    if not place.chosen or atlas.are_in(region=place.region, city=place.city).any():
        return None
    if not place.city:
        return []
    city = atlas.cities.code(place.city)
    regions = atlas.regions_with(city).tolist()
    return sorted(Place(atlas.region_name(each), atlas.city_name(city, each)) for each in regions)


def located_in(place: Place, categories: Iterable[Category]) -> Q:
    """A filter of these categories' entities, which finds every spelling."""
    atlases = list(map(atlas_of, categories)) if place.chosen else []
    there = Q()
    for field, name in place.chosen.items():
        columns = [atlas.cities if field == "city" else atlas.regions for atlas in atlases]
        spellings = {each for column in columns for each in column.spellings(column.code(name))}
        there &= Q(**{f"{field}__in": spellings})
    return there


def unreviewed_entities(category: Category, place: Place) -> EntityQuerySet:
    entities = category.entities.listed().filter(located_in(place, [category]))
    this_year = category.calendar.current_year
    waiting = entities.filter(~HAS_REVIEWS).exclude(closed_since__lte=this_year)
    return waiting.order_by("search_name", "pk")
