"""The rows that a few entities have in some editions: `Standing`s, or a list's `ListStanding`s."""

from collections.abc import Collection, Iterable
from typing import Any

from rankings.models import Edition, Entity, ListStanding, Standing
from reviewsite.compiled import Rows, compiled_once

Table = list[tuple[Edition, list[Any]]]


def rows_of(entities: Collection[Entity], editions: Iterable[Edition]) -> list[Any]:
    """In one query for each kind of row."""
    entity_of = {each.pk: each for each in entities}
    edition_of = {each.pk: each for each in editions}
    rows = []
    for of_lists in (False, True):
        alike = [pk for pk, each in edition_of.items() if bool(each.ranked_list_id) == of_lists]
        rows += _rows(list(entity_of), alike, of_lists=of_lists)
    for row in rows:
        row.edition, row.entity = edition_of[row.edition_id], entity_of[row.entity_id]
    return rows


def rank_history(entity: Entity, editions: Iterable[Edition]) -> list[Any]:
    """Its row in each of these editions that ranks it, oldest first."""
    return sorted(rows_of([entity], editions), key=lambda row: (row.edition.year, row.edition_id))


def side_by_side(entities: Collection[Entity], editions: Collection[Edition]) -> Table:
    """Each edition, with each entity's row in it or None."""
    rows = {(row.edition_id, row.entity_id): row for row in rows_of(entities, editions)}
    return [(each, [rows.get((each.pk, one.pk)) for one in entities]) for each in editions]


def live_standings(entities: Iterable[Entity]) -> dict[int | None, Standing]:
    """The live star ranking's row of each of these entities that has one, by its id."""
    return {row.entity_id: row for row in _live_rows(list(entities))}


@compiled_once
def _rows(entities: list[int], editions: list[int], *, of_lists: bool) -> Rows:
    model = ListStanding if of_lists else Standing
    return model.objects.filter(entity__in=entities, edition__in=editions)


@compiled_once
def _live_rows(entities: list[Entity]) -> Rows:
    return Standing.objects.filter(entity__in=entities, edition__in=Edition.objects.live())
