"""Which of a fact's values counts in a year. Pages, filters and lists all ask here."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rankings.scoring.stars import Floats, Ints, Mask

UNDATED = 0  # The year of a value that has none.
YEARS_CARRIED = 5  # A value stands in for this many years after its own.
_YEARS = 1 << 16  # More than any year, so that an entity and a year make one sortable number.
_HEADROOM = 8  # Dividing by it loses no digit, and lets five of the largest floats be added.


class Value(NamedTuple):
    value: float | str
    year: int


@dataclass(frozen=True)
class Column:
    """A fact in one year, with a row for each entity that was asked for."""

    numbers: Floats  # NaN where there is none. A choice is its index in `choices`.
    years: Ints  # Of the latest value.
    counts: Ints  # How many values each number is the mean of.
    choices: tuple[str, ...] = ()

    @property
    def known(self) -> Mask:
        return self.counts > 0

    def at(self, row: int) -> Value | None:
        if not self.counts[row]:
            return None
        number = float(self.numbers[row])
        return Value(self.choices[int(number)] if self.choices else number, int(self.years[row]))

    def meets(
        self,
        *,
        minimum: float | None = None,
        maximum: float | None = None,
        choices: Collection[str] = (),
    ) -> Mask:
        """Those within the bounds, ends included, or with one of `choices`. No value is a no."""
        passing = self.known
        if minimum is not None:
            passing &= self.numbers >= minimum
        if maximum is not None:
            passing &= self.numbers <= maximum
        if choices:
            wanted = [index for index, choice in enumerate(self.choices) if choice in choices]
            passing &= np.isin(self.numbers, wanted)
        return passing


class FactValues:
    """One fact's values, for any entities and years. A choice is its index in `choices`."""

    def __init__(
        self, entity_ids: Ints, years: Ints, numbers: Floats, choices: tuple[str, ...] = ()
    ) -> None:
        keys = entity_ids * _YEARS + years
        order = np.argsort(keys)
        # A first row that is nobody's, so that every search ends on a row.
        self._keys = np.append(-_YEARS, keys[order])
        self._numbers = np.append(np.nan, numbers[order])
        self.choices = choices

    @property
    def years(self) -> list[int]:
        """Those that have a value, the earliest first."""
        return [year for year in np.unique(self._keys % _YEARS).tolist() if year != UNDATED]

    def of_years(self, entity_ids: Ints, years: Ints) -> Floats:
        """Each entity's value of the very year beside it, or NaN."""
        keys = entity_ids * _YEARS + years
        rows = self._row_up_to(keys)
        return np.where(self._keys[rows] == keys, self._numbers[rows], np.nan)

    def latest(self, entity_ids: Ints, year: int) -> Column:
        """Each entity's newest value of `year` and the five before, or else its undated one."""
        return self.averaged(entity_ids, year, years=1)

    def averaged(self, entity_ids: Ints, year: int, *, years: int) -> Column:
        """The mean of each entity's values in the `years` that end with its latest value's."""
        numbers, dates = self.recent(entity_ids, year, years=years)
        counts = (~np.isnan(numbers)).sum(axis=0)
        means = np.nansum(numbers / _HEADROOM, axis=0) / np.maximum(counts, 1) * _HEADROOM
        # Rounding must not carry a mean past its values: three equal ones tie with one.
        means = means.clip(np.fmin.reduce(numbers), np.fmax.reduce(numbers))
        return Column(means, dates[0], counts, self.choices)

    def recent(self, entity_ids: Ints, year: int, *, years: int) -> tuple[Floats, Ints]:
        """Those values and their years: a column for each entity, from its latest down to NaN."""
        undated = entity_ids * _YEARS + UNDATED
        newest = self._row_up_to(undated + year)
        is_dated = self._keys[newest] >= undated + max(year - YEARS_CARRIED, 1)
        last = np.where(is_dated, newest, self._row_up_to(undated))
        earliest = np.where(is_dated, self._keys[last] - years + 1, undated)
        counts = last - self._row_up_to(earliest - 1)
        steps = np.arange(years)[:, None]
        rows = np.where(steps < counts, last - steps, 0)
        return self._numbers[rows], self._keys[rows] % _YEARS

    def _row_up_to(self, keys: Ints) -> Ints:
        order = keys.argsort()  # Many keys are found several times as quickly in their order.
        rows = np.empty_like(order)
        rows[order] = self._keys.searchsorted(keys[order], side="right")
        return np.maximum(rows - 1, 0)
