"""Where an entity stands, in the editions that its badges may speak of."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rankings.models import Edition, Entity, ListStanding, Standing
from rankings.queries.publishing.editions import CategoryEditions
from rankings.queries.publishing.history import rank_history

# A year, the live ranking, or None to follow each new edition.
Pin = int | Literal["live"] | None


class Placing(NamedTuple):
    entity: Entity
    edition: Edition
    row: Standing | ListStanding | None


def placings(entity: Entity, series: Sequence[CategoryEditions], pin: Pin) -> list[Placing]:
    """One for each series that has such an edition in force.

    Unless a year is pinned, an entity that has closed has no row, and a newcomer has its live one.
    """
    choices = [_editions(each, pin, entity) for each in series]
    wanted = [edition for editions in choices for edition in editions]
    rows = {row.edition: row for row in rank_history(entity, wanted)}
    found = []
    for editions in filter(None, choices):
        edition = next((each for each in editions if each in rows), editions[-1])
        is_closed = entity.is_closed_in(edition.year) and edition.is_live
        found.append(Placing(entity, edition, None if is_closed else rows.get(edition)))
    return found


def _editions(editions: CategoryEditions, pin: Pin, entity: Entity) -> list[Edition]:
    live = editions.live
    if pin is None and not entity.is_closed_in(live.year):
        return [editions.default, live]
    if isinstance(pin, int) and pin != live.year:
        return list(filter(None, [editions.find(pin)]))
    return [live]
