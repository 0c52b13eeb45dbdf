"""The rows of editions, as the public reads them.

A star ranking's rows are `Standing`s, and a list's are `ListStanding`s.
"""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from rankings.models import Edition, Entity, ListStanding, Standing


def standings_of(edition: Edition) -> QuerySet[Any]:
    """An edition's rows in order, with their entities."""
    return edition.rows.select_related("entity").defer("entity__description").order_by("position")


def rank_history(entity: Entity, editions: Iterable[Edition]) -> list[Any]:
    """Its row in each of these editions that ranks it, oldest first."""
    by_id = {edition.pk: edition for edition in editions}
    rows = [row for each in _rows_of(by_id.values(), entity=entity) for row in each]
    for row in rows:
        row.edition, row.entity = by_id[row.edition_id], entity
    return sorted(rows, key=lambda row: (row.edition.year, row.edition_id))


def _rows_of(editions: Iterable[Edition], **conditions: object) -> list[QuerySet[Any]]:
    """A query for each kind of row that they have."""
    ids: dict[type[Standing | ListStanding], list[int]] = {}
    for edition in editions:
        ids.setdefault(ListStanding if edition.ranked_list_id else Standing, []).append(edition.pk)
    return [model.objects.filter(edition__in=pks, **conditions) for model, pks in ids.items()]


def live_standings(entities: Iterable[Entity]) -> dict[int | None, Standing]:
    """The live star ranking's row of each of these entities that has one, by its id."""
    rows = Standing.objects.filter(
        entity__in=[entity.pk for entity in entities], edition__in=Edition.objects.live()
    )
    return {row.entity_id: row for row in rows}
