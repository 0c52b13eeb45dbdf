"""Some of an edition's rows, in its order or another, with their ranks among themselves.

The choosing is done on arrays that stay in memory, so the database reads only the rows shown.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rankings.models import Edition, Fact
from rankings.queries.catalogue.filters import Filters
from rankings.queries.publishing.arranged import Arranged, arranged
from rankings.queries.publishing.rows import rows_at
from rankings.scoring.stars import Ints, Mask


@dataclass(frozen=True)
class Selection:
    edition: Edition
    filters: Filters
    positions: Ints  # In the edition, from 1, in the order in which they are listed.
    ranks: Ints | None  # Theirs, among all rows. None if this is the whole edition as it is stored.

    def __len__(self) -> int:
        return len(self.positions)

    def after(self, position: int, count: int) -> slice:
        """The rows that follow that position, in the edition's own order."""
        start = int(np.searchsorted(self.positions, position, side="right"))
        return slice(start, start + count)

    def local_ranks(self, part: slice) -> dict[int, int]:
        """By position: the ranks among these rows alone. There are none without a filter."""
        if self.ranks is None or not self.filters:
            return {}
        local = np.searchsorted(self.ranks, self.ranks[part]) + 1
        return dict(zip(self.positions[part].tolist(), local.tolist(), strict=True))

    def rows(self, part: slice) -> list[Any]:
        """Each is a `Row`. There are none if the edition is a live ranking that has just gone."""
        rows = rows_at([self.edition], self.positions[part].tolist())
        if self.ranks is None or not rows:
            return rows
        by_position, local = {row.position: row for row in rows}, self.local_ranks(part)
        rows = [by_position[position] for position in self.positions[part].tolist()]
        values = self._filtered_values(part)
        for index, (row, rank) in enumerate(zip(rows, self.ranks[part].tolist(), strict=True)):
            row.overall_rank, row.local_rank = rank, local.get(row.position)
            row.filtered_values = [(fact, of_rows[index]) for fact, of_rows in values]
        return rows

    def places(self) -> Iterator[tuple[str, str]]:
        """Each row's city and region."""
        ranking = arranged(self.edition)
        return ranking.atlas.places(ranking.rows[self.positions - 1])

    def _filtered_values(self, part: slice) -> list[tuple[Fact, list[Any]]]:
        facts = [each.fact for each in self.filters.conditions if len(each.choices) != 1]
        if not facts:
            return []
        ranking = arranged(self.edition)
        rows = ranking.rows[self.positions[part] - 1]
        return [(fact, list(map(ranking.latest(fact).at, rows))) for fact in facts]


def select(edition: Edition, filters: Filters, *, ranks: Ints | None = None) -> Selection:
    """The rows that pass. `ranks`, one for each row by position, puts them in another order."""
    selection = Selection(edition, filters, np.arange(1, edition.ranked + 1), ranks)
    if filters:
        ranking = arranged(edition)
        kept = np.flatnonzero(_passing(ranking, filters)[ranking.rows])
        in_force = ranking.ranks if ranks is None else ranks
        selection = replace(selection, positions=kept + 1, ranks=in_force[kept])
    if ranks is None or selection.ranks is None:
        return selection
    # Ties keep the edition's order. Sorting one number is several times as quick as a stable sort.
    scale = edition.ranked + 1
    ordered, positions = np.divmod(np.sort(selection.ranks * scale + selection.positions), scale)
    return replace(selection, positions=positions, ranks=ordered)


def _passing(ranking: Arranged, filters: Filters) -> Mask:
    passing = ranking.atlas.are_in(region=filters.region, city=filters.city)
    for each in filters.conditions:
        values = ranking.latest(each.fact)
        passing &= values.meets(minimum=each.minimum, maximum=each.maximum, choices=each.choices)
    return passing
