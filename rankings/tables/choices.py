"""Reads a column of choices, such as Public and Private, and writes cells that stay choices."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rankings.tables.cells import means_no_value, name_key, parse_names
from rankings.tables.errors import BadFile, quoted
from rankings.tables.formulas import unguard
from rankings.tables.numbers import read_number

LONGEST_CHOICE = 200
MAX_CHOICES = 100_000

_lacks_value = means_no_value(())


def as_text(choice: str) -> str:
    """Put a spreadsheet's apostrophe before a choice that would read as a number or as no value."""
    return f"'{choice}" if _misleads(choice) else choice


def _misleads(choice: str) -> bool:
    bare = choice.lstrip("'")
    return _lacks_value(bare) or read_number(bare) is not None


class ChoiceColumn:
    """Gives each spelling a number, so that choices fit in the same arrays as numbers do."""

    def __init__(self, header: str, missing: Sequence[str], known: Sequence[str]) -> None:
        """The `known` choices keep their places as their numbers."""
        self._header, self._lacks, self._known = header, means_no_value(missing), len(known)
        self._numbers = {choice: number for number, choice in enumerate(known)}

    @property
    def spellings(self) -> list[str]:
        return list(self._numbers)

    def parse(self, cell: str) -> float:
        """Its number, or NaN for no value."""
        if self._lacks(unguard(cell.strip())):
            return math.nan
        (choice,) = parse_names([cell], limit=LONGEST_CHOICE)
        if choice.startswith("'") and len(choice) > 1 and _misleads(choice):
            choice = choice[1:]
        if len(self._numbers) > self._known + MAX_CHOICES:
            raise BadFile(
                f"Column {quoted(self._header)} has over {MAX_CHOICES:,} different texts, "
                "which is too many for a choice."
            )
        return self._numbers.setdefault(choice, len(self._numbers))

    def unify(self, numbers: NDArray[np.float64]) -> int:
        """Spell one choice one way, whatever its case: as it is known, or else as most rows do.

        Changes `numbers`, and returns how many of them.
        """
        spellings, given = self.spellings, ~np.isnan(numbers)
        before = numbers[given].astype(int)
        counts = np.bincount(before, minlength=len(spellings))
        known = range(self._known)
        new = sorted(range(self._known, len(spellings)), key=lambda number: -counts[number])
        usual: dict[str, int] = {}
        replacement = np.arange(len(spellings))
        for number in known:
            usual.setdefault(name_key(spellings[number]), number)
        for number in new:
            replacement[number] = usual.setdefault(name_key(spellings[number]), number)
        numbers[given] = replacement[before]
        return int((numbers[given] != before).sum())
