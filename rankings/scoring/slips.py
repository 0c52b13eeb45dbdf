"""Values that look like typing errors, such as 45 for 0.45. They are hints for a person."""

from dataclasses import dataclass

import numpy as np

from rankings.scoring.stars import Floats, Mask

FAR = 8  # A slipped decimal point is a factor of 10, less the year's real change.
_RARE = 0.05  # A larger share of the values is how the fact is, and no slip.
_FEWEST = 4  # With fewer values, none is usual.


@dataclass(frozen=True)
class Slips:
    """Both tables are shaped like the values."""

    odd: Mask
    usual: Floats  # What each was measured against.


def find_slips(values: Floats) -> Slips:
    """`values` has a row for each year and a column for each entity. NaN is no value.

    A value is odd if it is far from the entity's other years, if a wide gap parts it from nearly
    all the values, or if it is one of very few below 0. A 0 is never odd: it is often true.
    """
    known = values[~np.isnan(values)]
    if len(known) < _FEWEST:
        return Slips(np.zeros(values.shape, dtype=bool), values)
    typical, few = _middle(known), max(int(len(known) * _RARE), 1)
    own = _own_middles(values, typical)
    # Figures of either sign, such as a change in percent, pass through 0 by any factor.
    if np.count_nonzero(known < 0) > few:
        _, highest = _bounds(np.abs(known[known != 0]), few)
        return Slips(np.abs(values) > highest, np.full(values.shape, typical))
    lowest, highest = _bounds(known[known > 0], few)
    apart = (values < 0) | (values > highest) | ((values > 0) & (values < lowest))
    leaps = (values > 0) & (own > 0) & ((values / FAR >= own) | (values <= own / FAR))
    return Slips(apart | leaps, np.where(leaps, own, typical))


def _middle(values: Floats) -> float:
    return float(np.sort(values)[len(values) // 2])


def _own_middles(values: Floats, typical: float) -> Floats:
    """Each entity's median. Of two middle values, the one nearer to everyone's."""
    ordered, counts = np.sort(values, axis=0), (~np.isnan(values)).sum(axis=0)
    entities = np.arange(values.shape[1])
    low, high = ordered[(counts - 1) // 2, entities], ordered[counts // 2, entities]
    with np.errstate(all="ignore"):
        nearer: Floats = np.where(typical / low <= high / typical, low, high)
    return nearer


def _bounds(sizes: Floats, few: int) -> tuple[float, float]:
    """The ends of the bulk, beyond which a wide gap leaves at most `few` values."""
    sizes = np.sort(sizes)
    below = np.flatnonzero(sizes[1:] / FAR >= sizes[:-1]) + 1  # How many lie below each gap.
    lowest = sizes[below[below <= few]].max(initial=0)
    return lowest, sizes[below[len(sizes) - below <= few] - 1].min(initial=np.inf)
