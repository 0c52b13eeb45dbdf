"""The first few rows of several rankings, side by side."""

from collections.abc import Sequence
from typing import Any

from rankings.models import Edition
from rankings.queries.publishing.rows import rows_at

_LEADERS = 5


def boards_of(editions: Sequence[Edition]) -> list[tuple[Edition, list[Any]]]:
    """For `rankings/boards.html`."""
    rows = rows_at(editions, range(1, _LEADERS + 1))
    return [(each, [row for row in rows if row.edition_id == each.pk]) for each in editions]
