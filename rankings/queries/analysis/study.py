"""Today's visible reviews of a category, loaded for the staff's analyses."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from rankings.models import Category, Entity
from rankings.models.entity import EntityQuerySet
from rankings.queries.publishing.methodologies import timeline_of
from rankings.queries.reviews.tallies import Tallies, current_version, load_tallies
from rankings.queries.search.entities import all_matches, entities_in
from rankings.scoring.arrays import NOT_FOUND
from rankings.scoring.ranking import Rules
from rankings.scoring.snapshot import Snapshot
from rankings.scoring.stars import History, Ints
from rankings.years import Calendar

_FEW_ENOUGH_TO_LIST = 500


@dataclass(frozen=True)
class Named:
    """As much of an entity as a table shows."""

    pk: int
    external_id: str = ""
    name: str = "Removed"
    place: str = ""
    address: str = ""  # Where its name leads, if not to its reviews over the years.

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Study:
    category: Category
    version: int
    tallies: Tallies

    @property
    def cache_key(self) -> int:
        return self.category.pk

    @property
    def calendar(self) -> Calendar:
        return self.category.calendar

    @property
    def history(self) -> History:
        return self.tallies.history

    def snapshot(self, year: int | None = None) -> Snapshot:
        """Without a year, the live one."""
        return Snapshot(self.history, year or self.calendar.current_year)

    def rules(self, year: int | None = None) -> Rules:
        return timeline_of(self.category).in_force(year or self.calendar.current_year).rules

    def row_of(self, entity: Entity) -> int | None:
        """None if it has no review."""
        row = int(self.tallies.rows_of(np.array([entity.pk]))[0])
        return None if row == NOT_FOUND else row

    def names(self, rows: Iterable[int] | Ints) -> list[Named]:
        return names_of(self.category, self.tallies.entity_ids[list(rows)].tolist())

    def matching(self, rows: Ints, text: str) -> Ints:
        """Those of `rows` that a search for `text` finds, in the same order."""
        ids = all_matches(text, category=self.category).ids
        return rows[np.isin(self.tallies.entity_ids[rows], ids)]


def load_study(category: Category) -> Study:
    # Read before the tallies, so that old numbers are never cached under a new version.
    version = current_version(category)
    return Study(category, version, load_tallies(category))


def names_of(category: Category, ids: list[int]) -> list[Named]:
    entities = category.entities.all()
    if len(ids) <= _FEW_ENOUGH_TO_LIST:
        entities = Entity.objects.filter(pk__in=ids)
    found = {
        pk: Named(pk, external_id, name, ", ".join(filter(None, place)))
        for pk, external_id, name, *place in entities.values_list(
            "pk", "external_id", "name", "city", "region"
        )
    }
    return [found.get(pk) or Named(pk) for pk in ids]


def find_entities(category: Category, text: str) -> EntityQuerySet:
    return entities_in(all_matches(text, category=category), category.entities.all())
