"""Star counts, which are all that any method needs to know of the reviews."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

STARS = np.arange(1.0, 6.0)
NEVER = 9999


@dataclass(frozen=True)
class RatingSums:
    """For each entity: how many ratings, their sum, and the sum of their squares."""

    counts: Floats
    totals: Floats
    squares: Floats

    @classmethod
    def of(cls, stars: Floats) -> Self:
        """From a table with a row for each entity and a column for each of the five stars."""
        return cls(stars.sum(axis=1), stars @ STARS, stars @ STARS**2)

    def __getitem__(self, rows: Mask | Ints) -> "RatingSums":
        return RatingSums(self.counts[rows], self.totals[rows], self.squares[rows])

    def plus(self, counts: Floats, *, rating: int) -> "RatingSums":
        """With `counts` more of one rating for each entity."""
        return RatingSums(
            self.counts + counts, self.totals + counts * rating, self.squares + counts * rating**2
        )

    def plus_at(self, row: int, count: float, *, rating: int) -> "RatingSums":
        """The same for one entity. The row after the last is a new entity."""
        new_rows = np.zeros(int(row == len(self.counts)))
        table = [np.append(each, new_rows) for each in (self.counts, self.totals, self.squares)]
        for power, column in enumerate(table):
            column[row] += count * rating**power
        return RatingSums(*table)

    @property
    def reviewed(self) -> Mask:
        return self.counts > 0

    @property
    def means(self) -> Floats:
        """The plain means; NaN without a rating."""
        means = np.full_like(self.totals, np.nan)
        return np.divide(self.totals, self.counts, out=means, where=self.reviewed)

    @property
    def deviations(self) -> Floats:
        """Σ(x − x̄)² for each entity."""
        return np.maximum(self.squares - self.totals * np.nan_to_num(self.means), 0)


@dataclass(frozen=True)
class History:
    """A category's star counts by year.

    `entity`, `year` and `counts` have a row for each tally; `entity` indexes `closed_since`,
    which has one for each entity.
    """

    entity: Ints
    year: Ints
    counts: Ints
    closed_since: Ints

    def __len__(self) -> int:
        return len(self.closed_since)

    def stars(self, year: int, *, half_life: float | None = None, aged_to: int = 0) -> Floats:
        """Each entity's five star counts at the end of `year`; none if it had closed by then.

        With a half-life they are weighted by their age in `aged_to`, which defaults to `year`.
        """
        weights = ((self.year <= year) & (self.closed_since[self.entity] > year)).astype(float)
        if half_life is not None:
            with np.errstate(over="ignore"):
                weights *= 0.5 ** (np.maximum((aged_to or year) - self.year, 0) / half_life)
        columns = [np.bincount(self.entity, weights * star, len(self)) for star in self.counts.T]
        return np.column_stack(columns).astype(float)

    def sums(self, year: int, *, half_life: float | None = None, aged_to: int = 0) -> RatingSums:
        return RatingSums.of(self.stars(year, half_life=half_life, aged_to=aged_to))
