"""Telling entities of one name apart, by the city and region in a row of reviews or facts.

A column that was only found by its header may say where the reviewers live. It can choose between
known namesakes, but it never makes a new one: there the import asks.
"""

from collections import defaultdict
from collections.abc import Hashable
from typing import Generic, TypeVar

from rankings.models import Category
from rankings.models.category import LEVELS
from rankings.services.imports.run import ImportRun
from rankings.tables.cells import name_key
from rankings.tables.errors import BadFile, quoted
from reviewsite.hints import use

Place = tuple[str, str]  # A value for each of `LEVELS`; empty if it is not known.
T = TypeVar("T", bound=Hashable)


class Places(Generic[T]):
    """Where the entities are. It holds nothing for a file that gives no place."""

    def __init__(self, run: ImportRun) -> None:
        options = run.options
        self._columns = {f: run.report.columns[f] for f in LEVELS if run.has(f)}
        self._stated = {f for f in self._columns if options.places_apart or options.was_chosen(f)}
        self._otherwise = "it is where the reviewers are" if run.has("rating") else "they are one"
        self._category_id = run.category_id
        self._creates = options.create_entities
        # By name, field and that field's value.
        self._by_place: defaultdict[tuple[str, str, str], set[T]] = defaultdict(set)
        self._value: dict[tuple[T, str], str] = {}  # Its own, or else the first that a row gave.
        # For each field, the entities of rows that left it empty.
        self._met_without: defaultdict[str, set[T]] = defaultdict(set)
        self.elsewhere: set[T] = set()  # Those matched by name to a row with another place.

    def add(self, entity: T, name: str, place: Place) -> None:
        for field, value in self._given(place):
            self._by_place[name_key(name), field, name_key(value)].add(entity)
            self._value.setdefault((entity, field), value)

    def of(self, entity: T) -> Place:
        city, region = (self._value.get((entity, field), "") for field in LEVELS)
        return city, region

    def stated(self, place: Place) -> Place:
        """The parts of `place` that are certain to be the entity's."""
        city, region = (v * (f in self._stated) for f, v in zip(LEVELS, place, strict=True))
        return city, region

    def has_one_at(self, namesakes: set[T], name: str, place: Place) -> bool:
        for field, value in self._given(place):
            if value:
                namesakes = namesakes & self._found_at(name, field, value)
        return bool(namesakes)

    def narrow(self, namesakes: set[T], name: str, place: Place) -> set[T]:
        """Those that a row with this name and place may mean."""
        for field, value in self._given(place):
            if not (value and namesakes):
                continue
            there = namesakes & self._found_at(name, field, value)
            unplaced = namesakes & self._found_at(name, field, "")
            if field in self._stated:
                if self._creates and not (there or unplaced):
                    self._check_none_was_assumed(namesakes, name, field)
                namesakes = there or unplaced
            elif there:
                namesakes = there
            elif not unplaced:
                if self._creates:
                    known = min(self._value[entity, field] for entity in namesakes)
                    raise self._question(name, field, known, value)
                if len(namesakes) == 1:
                    self.elsewhere |= namesakes
        return namesakes

    def settle(self, entity: T, name: str, place: Place, *, is_new: bool) -> None:
        """Note that a row means `entity`. If that has no place, its rows must not give it two."""
        for field, value in self._given(place):
            if not value:
                self._met_without[field].add(entity)
            elif entity in self._found_at(name, field, ""):
                first = self._value[entity, field] = self._value[entity, field] or value
                if name_key(first) == name_key(value):
                    continue
                if field in self._stated:
                    raise BadFile(
                        f"{quoted(name)} is in both {quoted(first)} and {quoted(value)}, but on "
                        f"the site or in an earlier row it has no {self._word(field)}. "
                        "Give it one there."
                    )
                if is_new:
                    raise self._question(name, field, first, value)

    def _word(self, field: str) -> str:
        category = Category.objects.filter(pk=self._category_id).first() or Category()
        return category.levels[field].singular

    def _found_at(self, name: str, field: str, value: str) -> set[T]:
        return self._by_place.get((name_key(name), field, name_key(value)), set())

    def _given(self, place: Place) -> list[tuple[str, str]]:
        return [(f, value) for f, value in zip(LEVELS, place, strict=True) if f in self._columns]

    def _check_none_was_assumed(self, namesakes: set[T], name: str, field: str) -> None:
        """Refuse a new namesake if an earlier row gave no place, and so may have meant either."""
        if not self._met_without[field].isdisjoint(namesakes):
            raise BadFile(
                f"{quoted(name)} is in more than one {self._word(field)}, and some of its rows "
                f"do not say which. Fill in column {quoted(self._columns[field])}."
            )

    def _question(self, name: str, field: str, one: str, other: str) -> BadFile:
        return BadFile(
            f"{quoted(name)} is in both {quoted(one)} and {quoted(other)}, going by column "
            f"{quoted(self._columns[field])}. ",
            ["If these are two entities of one name, ", use("places_apart", field=field), ". "],
            [f"If {self._otherwise}, ", use("mapping", "", field=field), "."],
        )
