"""Which stored entity each row of an entities file is."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from operator import methodcaller
from typing import Any

from rankings.models import DeletedEntity, Entity
from rankings.services.file_fields import ENTITY_COLUMNS
from rankings.services.imports.known_entities import ambiguous, stable_id
from rankings.services.imports.near_matches import NearMatches, several_respellings
from rankings.tables.cells import as_read, name_key
from rankings.tables.errors import quoted
from rankings.tables.markup import comparable

_IN_LINES = ("description", "aliases")


@dataclass(slots=True, eq=False)
class EntityRow:
    """A row of the file, which has a `line`, or of the database."""

    external_id: str
    values: dict[str, Any]
    line: int = 0
    pk: int = 0
    gone: bool = False  # Deleted, or merged into another.
    match: "EntityRow | None" = None
    problem: str = ""
    former_names: str = ""
    # By field, the cells that say nothing. Their `values` are empty.
    useless: dict[str, str] = dataclasses.field(default_factory=dict)

    @property
    def deleted(self) -> bool:
        return self.gone and not self.pk

    def key(self, *fields: str) -> tuple[str, ...]:
        return tuple(name_key(self.values.get(field, "")) for field in fields)


def load_stored(category_id: int) -> dict[str, EntityRow]:
    deleted = DeletedEntity.objects.filter(category=category_id).order_by("pk")
    present = Entity.objects.filter(category=category_id).order_by("pk")
    entities = [
        _stored(*values, gone=True)
        for values in deleted.values_list("external_id", "name", "city", "region")
    ] + [
        _stored(*values, pk=pk, gone=bool(merged), former_names=former_names)
        for pk, merged, former_names, *values in present.values_list(
            "pk", "merged_into", "former_names", "external_id", *ENTITY_COLUMNS
        )
    ]
    return {entity.external_id: entity for entity in entities}


def _stored(external_id: str, *values: Any, **state: Any) -> EntityRow:
    as_in_file = {
        field: as_read(value, one_line=field not in _IN_LINES) if isinstance(value, str) else value
        for field, value in zip(ENTITY_COLUMNS, values, strict=False)
    }
    return EntityRow(as_read(external_id), as_in_file, **state)


def match_rows(
    rows: list[EntityRow], stored: dict[str, EntityRow], fields: list[str], near: NearMatches
) -> None:
    """Give each row its `match`, or a `problem`, or else an id that is free."""
    for row in rows:
        _pair(row, stored.get(row.external_id))
    without_id = [row for row in rows if not row.external_id]
    if not without_id:
        return
    entities = list(stored.values())
    place: list[str] = [field for field in ("name", "city", "region") if field in fields]

    def everything(entity: EntityRow) -> Hashable:
        others = (entity.values.get(field) for field in fields if field != "description")
        described = [entity.values.get("description", "")] * ("description" in fields)
        return *others, *comparable(described)

    _match_by(everything, without_id, entities, identical=True)
    _match_by(methodcaller("key", *place), without_id, entities)
    _match_renamed(without_id, stored)
    _match_by_less(without_id, entities, place)
    _match_respelled(without_id, entities, place, near)

    taken = set(stored) | {row.external_id for row in rows}
    occurrences: Counter[tuple[str, ...]] = Counter()
    for row in without_id:
        while not (row.match or row.problem or row.external_id):
            if (external_id := _next_id(row, occurrences)) not in taken:
                row.external_id = external_id


def _match_by(
    signature: Callable[[EntityRow], Hashable],
    rows: list[EntityRow],
    stored: list[EntityRow],
    *,
    identical: bool = False,
    rows_lack: tuple[str, ...] = (),
    stored_lack: tuple[str, ...] = (),
) -> None:
    """Pair those that share a signature, where that leaves no doubt."""
    candidates = _unmatched_by(signature, stored, stored_lack)
    for shared, alike in _unmatched_by(signature, rows, rows_lack).items():
        fits = sorted(candidates.get(shared, []), key=lambda entity: entity.gone)
        present = [entity.external_id for entity in fits if not entity.gone]
        if len(present) > (len(alike) if identical else 1):
            for row in alike:
                row.problem = ambiguous(row.values["name"], present, "id")
        elif present and len(alike) > 1 and not identical:
            for row in alike:
                row.problem = (
                    f"{len(alike)} rows could each be the stored {quoted(row.values['name'])}, "
                    f"whose id is {quoted(present[0])}. Say which in an id column."
                )
        else:
            for row, entity in zip(alike, fits, strict=False):
                _pair(row, entity)


def _match_by_less(rows: list[EntityRow], stored: list[EntityRow], place: list[str]) -> None:
    """Match by less of the place, where the row or the stored entity lacks the rest."""
    for unknown in ("city", "region"):
        if without := [row for row in rows if unknown in row.useless]:
            _match_by(methodcaller("key", *(f for f in place if f != unknown)), without, stored)
    _match_by(methodcaller("key", "name", "city"), rows, stored, stored_lack=("region",))
    _match_by(methodcaller("key", "name"), rows, stored, stored_lack=("city", "region"))
    _match_by(methodcaller("key", "name"), rows, stored, rows_lack=("city", "region"))


def _match_respelled(
    rows: list[EntityRow], stored: list[EntityRow], place: list[str], near: NearMatches
) -> None:
    """Match the other rows as if they had the site's accents and punctuation, which stay."""
    free = {entity.values["name"] for entity in stored if not entity.match}
    written = {}
    for row in rows:
        if free and not (row.match or row.problem):
            name = row.values["name"]
            spellings = [each for each in near.spellings(name) if each in free]
            if len(spellings) > 1:
                row.problem = several_respellings(name, spellings)
            elif spellings:
                written[row], row.values["name"] = name, spellings[0]
    if not written:
        return
    _match_by(methodcaller("key", *place), list(written), stored)
    _match_by_less(list(written), stored, place)
    for row, name in written.items():
        if row.match:
            near.taken[name] = row.values["name"]
        else:
            row.values["name"] = name


def _match_renamed(rows: list[EntityRow], stored: dict[str, EntityRow]) -> None:
    """An entity that staff have renamed still has the id that was made from its row."""
    occurrences: Counter[tuple[str, ...]] = Counter()
    for row in rows:
        entity = stored.get(_next_id(row, occurrences))
        if entity and not (entity.match or row.match or row.problem):
            _pair(row, entity)


def _unmatched_by(
    signature: Callable[[EntityRow], Hashable], entities: list[EntityRow], lacking: tuple[str, ...]
) -> dict[Hashable, list[EntityRow]]:
    groups = defaultdict(list)
    for entity in entities:
        if not (entity.match or entity.problem or any(map(entity.values.get, lacking))):
            groups[signature(entity)].append(entity)
    return groups


def _next_id(row: EntityRow, occurrences: Counter[tuple[str, ...]]) -> str:
    written = {**row.values, **row.useless}  # Stored ids were made of a city "N/A" too.
    name, city, region = place = tuple(
        name_key(written.get(field, "")) for field in ("name", "city", "region")
    )
    occurrences[place] += 1
    return stable_id(name, city, region, occurrences[place])


def _pair(row: EntityRow, entity: EntityRow | None) -> None:
    if entity:
        row.match, entity.match = entity, row
