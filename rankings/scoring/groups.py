"""An index of an array of codes."""

import numpy as np

from rankings.scoring.stars import Ints


class Groups:
    """Finds where a code is without looking at the others."""

    def __init__(self, codes: Ints) -> None:
        self._scale = len(codes) + 1
        self._sorted = np.sort(codes * self._scale + np.arange(len(codes)))

    def members(self, code: int) -> Ints:
        """The indexes that have it, in their order."""
        first = code * self._scale
        start, end = np.searchsorted(self._sorted, [first, first + self._scale])
        return self._sorted[start:end] - first
