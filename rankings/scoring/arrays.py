"""Joins and groups on arrays of integers, in n log n time and a few bytes a row."""

import numpy as np
from numpy.typing import NDArray

from rankings.scoring.stars import Ints, Mask

NOT_FOUND = -1

_ODD = np.uint64(0x9E3779B97F4A7C15)


def combine(*columns: NDArray[np.integer]) -> Ints:
    """One 64-bit hash for each row of the columns."""
    mixed = np.zeros(len(columns[0]), dtype=np.uint64)
    for column in columns:
        mixed = (mixed ^ column.astype(np.uint64)) * _ODD
        mixed ^= mixed >> np.uint64(29)
    return mixed.view(np.int64)


def find(values: Ints, among: Ints) -> Ints:
    """Where each value first is in `among`, or `NOT_FOUND`."""
    if not len(among):
        return np.full(len(values), NOT_FOUND)
    order = np.argsort(among)  # Not a stable sort, which takes four times as long.
    distinct, starts = np.unique(among[order], return_index=True)
    first = np.minimum.reduceat(order, starts)
    nearest = np.searchsorted(distinct, values).clip(max=len(distinct) - 1)
    return np.where(distinct[nearest] == values, first[nearest], NOT_FOUND)


def pair_off(values: Ints, among: Ints) -> Ints:
    """Like `find`, but each of `among` is found once: three fives meet at most three fives."""
    if not len(among):
        return np.full(len(values), NOT_FOUND)
    places = _occurrence(values)
    order = np.argsort(among, kind="stable")
    places += np.searchsorted(among, values, sorter=order)
    found = order.take(places, mode="clip")
    found[(places >= len(among)) | (among[found] != values)] = NOT_FOUND
    return found


def outranked(groups: Ints, merit: Ints) -> Mask:
    """All but the best of each group. Of equals, the last is the best."""
    order = np.lexsort((merit, groups))
    beaten = np.zeros(len(groups), dtype=bool)
    beaten[order[:-1]] = groups[order[:-1]] == groups[order[1:]]
    return beaten


def share_of_equal_pairs(values: Ints, others: Ints) -> float:
    """The chance that one of `values` equals one of `others`, both picked at random."""
    values, others = np.sort(values), np.sort(others)
    equal = np.searchsorted(others, values, side="right") - np.searchsorted(others, values)
    return float(equal.mean() / len(others))


def _occurrence(values: Ints) -> Ints:
    """For each value, how many like it came before."""
    order = np.argsort(values, kind="stable")
    ordered = values[order]
    before = np.empty(len(values), dtype=np.int64)
    before[order] = np.arange(len(values)) - np.searchsorted(ordered, ordered)
    return before
