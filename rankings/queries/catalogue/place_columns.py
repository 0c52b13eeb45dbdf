"""A city or a region for each entity, as numbers."""

from array import array
from collections.abc import Iterable

import numpy as np

from rankings.place_names import place_key
from rankings.scoring.arrays import NOT_FOUND
from rankings.scoring.stars import Ints

NOWHERE = 0  # The code of an empty city or region.


class Spellings:
    """A number for each spelling that has been seen, and a code for all those of one place.

    It only grows, so the columns from before and after an edit can share it.
    """

    def __init__(self) -> None:
        self.written: list[str] = []
        self.codes = array("q")
        self.code_of_key: dict[str, int] = {}
        self.of_code: dict[int, list[int]] = {}
        self._numbers: dict[str, int] = {}
        self.number("")

    def number(self, spelling: str) -> int:
        if (number := self._numbers.get(spelling)) is None:
            number = self._numbers[spelling] = len(self.written)
            code = self.code_of_key.setdefault(place_key(spelling), len(self.code_of_key))
            self.written.append(spelling)
            self.codes.append(code)
            self.of_code.setdefault(code, []).append(number)
        return number


class PlaceColumn:
    def __init__(self, seen: Spellings, numbers: Ints) -> None:
        self._seen, self._numbers = seen, numbers
        self._counts = np.bincount(numbers)
        self.codes: Ints = np.array(seen.codes)[numbers]

    def code(self, typed: str) -> int:
        code = self._seen.code_of_key.get(place_key(typed), NOT_FOUND)
        return code if self._in_use(code) else NOT_FOUND

    def spellings(self, code: int) -> list[str]:
        """As they are stored, the commonest first."""
        return self._by_merit((each, self._counts[each]) for each in self._in_use(code))

    def spellings_in(self, rows: Ints) -> list[str]:
        """The same, of these rows alone."""
        return self._by_merit(zip(*np.unique(self._numbers[rows], return_counts=True), strict=True))

    def cells(self, rows: Ints) -> list[str]:
        return [self._seen.written[number] for number in self._numbers[rows].tolist()]

    def present(self, rows: Ints) -> Ints:
        """The codes of the places that these rows are in."""
        return np.flatnonzero(np.bincount(self.codes[rows])[1:]) + 1

    def rearranged(self, more: Iterable[str], order: Ints) -> "PlaceColumn":
        """A new column. `order` picks its rows from these and then `more`."""
        added = np.fromiter(map(self._seen.number, more), dtype=np.int64)
        return PlaceColumn(self._seen, np.concatenate([self._numbers, added])[order])

    def _in_use(self, code: int) -> list[int]:
        numbers, counts = self._seen.of_code.get(code, []), self._counts
        return [each for each in numbers if each < len(counts) and counts[each]]

    def _by_merit(self, counted: Iterable[tuple[int, int]]) -> list[str]:
        spelt = [(self._seen.written[number], count) for number, count in counted]
        return [spelling for spelling, _count in sorted(spelt, key=_merit)]


def _merit(counted: tuple[str, int]) -> tuple[int, bool, int, str]:
    """The commonest sorts first. Of equals, one that has both cases, and then the fullest."""
    spelling, count = counted
    has_one_case = spelling.islower() or spelling.isupper()
    return -count, has_one_case, -len(spelling.encode()), spelling
