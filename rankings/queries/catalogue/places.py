"""The regions and cities of a category, and the entities that wait for a first review."""

from dataclasses import dataclass

from rankings.caching.results import cached
from rankings.folding import fold
from rankings.models import Category
from rankings.models.entity import EntityQuerySet
from rankings.queries.reviews.tallies import HAS_REVIEWS


@dataclass(frozen=True)
class PlaceFilter:
    """What was chosen, spelt as it is stored, and what else could be."""

    region: str
    city: str
    regions: list[str]
    cities: list[str]

    def __str__(self) -> str:
        return ", ".join(self.chosen.values())

    @property
    def chosen(self) -> dict[str, str]:
        both = {"city": self.city, "region": self.region}
        return {name: value for name, value in both.items() if value}


@cached(depends_on=lambda category: category.state.entities_version, most=20)
def cities_by_region(category: Category) -> dict[str, list[str]]:
    """Both in alphabetical order. The empty region has every city."""
    places = category.entities.listed().values_list("region", "city").distinct()
    cities: dict[str, set[str]] = {"": set()}
    for region, city in places:
        cities.setdefault(region, set()).add(city)
        cities[""].add(city)
    order = {name: (fold(name), name) for name in {*cities, *cities[""]}}.__getitem__
    return {
        region: sorted(cities[region] - {""}, key=order) for region in sorted(cities, key=order)
    }


def choose_place(places: dict[str, list[str]], *, region: str, city: str) -> PlaceFilter:
    """Understand a region and a city as they were typed, in any case and without accents."""
    regions = [name for name in places if name]
    region = _as_stored(region, regions)
    cities = places.get(region, [])
    city = _as_stored(city, cities)
    if cities and city not in cities and city in places[""]:
        city = ""  # It was left in the form when the region was changed.
    return PlaceFilter(region, city, regions, cities)


def unreviewed_entities(category: Category, place: PlaceFilter) -> EntityQuerySet:
    entities = category.entities.listed().filter(**place.chosen)
    waiting = entities.filter(~HAS_REVIEWS)
    return waiting.order_by("search_name", "pk")


def _as_stored(typed: str, names: list[str]) -> str:
    if not typed or typed in names:
        return typed
    folded = fold(typed)
    return next((name for name in names if fold(name) == folded), typed)
