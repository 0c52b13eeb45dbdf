"""The first few rows of several rankings, side by side."""

from collections.abc import Sequence
from typing import Any

from rankings.models import Edition
from rankings.queries.publishing.standings import leaders

_LEADERS = 5


def boards_of(editions: Sequence[Edition]) -> list[tuple[Edition, list[Any]]]:
    """For `rankings/boards.html`."""
    rows = leaders(editions, _LEADERS)
    return [(each, [row for row in rows if row.edition_id == each.pk]) for each in editions]
