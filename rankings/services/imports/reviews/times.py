"""Comparing times that were written down with more or less precision.

A spreadsheet drops the seconds when it saves a file, and some exports keep only the day. Times are
microseconds since 1970, and a precision is a number from 0 (exact) to `DAY`.
"""

from datetime import UTC, datetime, time, timedelta

import numpy as np
from django.utils import timezone
from numpy.typing import NDArray

from rankings.scoring.stars import Ints, Mask
from rankings.tables.dates import microseconds
from rankings.years import FIRST_YEAR, Calendar

Precisions = NDArray[np.int8]

_UNITS = (1, 1000, 10**6, 60 * 10**6)
DAY = len(_UNITS)
_RARE = 0.1


def cut(moments: Ints, precision: int) -> Ints:
    """The start of each one's second, minute or day."""
    if precision < DAY:
        return moments - moments % _UNITS[precision]
    if not len(moments):
        return moments
    midnights = _midnights(int(moments.min()), int(moments.max()))
    return midnights[np.searchsorted(midnights, moments, side="right") - 1]


def years_of(moments: Ints, calendar: Calendar) -> Ints:
    """The ranking year of each, from `FIRST_YEAR` to the current one."""
    ends = map(calendar.end_of, range(FIRST_YEAR, calendar.current_year))
    return FIRST_YEAR + np.searchsorted(list(map(microseconds, ends)), moments, side="right")


def same_time(these: Ints, those: Ints, precisions: Precisions) -> Mask:
    same: Mask = these == those
    for precision in np.unique(precisions[~same]).tolist():
        coarse = ~same & (precisions == precision)
        same[coarse] = cut(these[coarse], precision) == cut(those[coarse], precision)
    return same


def find_precisions(moments: Ints, files: Ints) -> Precisions:
    """How precisely each time was written, given the number of the file that it came from.

    One time in sixty falls on a full minute by chance. So a round time counts as cut short only if
    all in its file are, or if several are and they are not rare.
    """
    precisions = np.zeros(len(moments), dtype=np.int8)
    totals = np.bincount(files)
    on_the_dot = np.arange(len(moments))
    for precision in range(1, DAY + 1):
        on_the_dot = on_the_dot[cut(moments[on_the_dot], precision) == moments[on_the_dot]]
        counts = np.bincount(files[on_the_dot], minlength=len(totals))
        is_cut = (counts == totals) | ((counts > 1) & (counts > _RARE * totals))
        precisions[on_the_dot[is_cut[files[on_the_dot]]]] = precision
    return precisions


def _midnights(first: int, last: int) -> Ints:
    """The start of each day in the site's time zone, from before `first` until after `last`."""
    zone = timezone.get_default_timezone()
    start, end = (datetime.fromtimestamp(m / 10**6, UTC).date() for m in (first, last))
    days = (start + timedelta(days=n) for n in range(-1, (end - start).days + 2))
    return np.array([microseconds(datetime.combine(day, time(), zone)) for day in days])
