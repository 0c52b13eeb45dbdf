"""Telling apart the rounds of a survey whose ids start again at 1 each time.

Each round has keys of its own for the same ids. The first round's are the ids' plain keys.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rankings.models import Import
from rankings.scoring.stars import Ints, Mask
from rankings.services.imports.reading import Reading
from rankings.services.imports.reviews.arrays import NOT_FOUND, combine, find
from rankings.services.imports.reviews.comparison import Comparison
from rankings.services.imports.reviews.stored import NO_ENTITY
from rankings.tables.columns import header_key

# Corrections change at most this share of the rows that would differ between unrelated surveys.
_CORRECTED_SHARE = 1 / 3


def keys_in_round(keys: Ints, number: int) -> Ints:
    """The keys of the same ids in a later round. They are stored, so this must not change."""
    return combine(keys, np.full(len(keys), number)) if number else keys


class _Fit(NamedTuple):
    """How rows fit the reviews of one round."""

    round: int
    taken: Mask  # The round has a review with the row's id.
    same: Mask  # The row is that review.
    alike: int  # How many rows agree with that review, if only by chance.


@dataclass
class Rounds:
    """The rounds that the ids of a file may belong to."""

    count: int
    same_file: list[int]  # The imports of this very file.

    @classmethod
    def of(cls, reading: Reading) -> "Rounds | None":
        """None if it has no ids, or if they are headed `review_id` and so are each review's own."""
        if header_key(reading.report.columns.get("review_id", "review_id")) == "reviewid":
            return None
        imports = Import.objects.filter(category=reading.category_id, changed_anything=True)
        same_file = imports.filter(digest=reading.digest).values_list("pk", flat=True)
        return cls(1 + imports.filter(report__began_round=True).count(), list(same_file))

    def place(self, comparison: Comparison, row_index: Ints) -> tuple[Ints, Ints, Ints]:
        """Find the round of these rows: their keys, the rows that are new, and those that clash.

        A row that is no review of any round goes to the round that fits the file best, and clashes
        if its id is taken there.
        """
        fits = [self._fit(comparison, row_index, number) for number in range(self.count)]
        fits.sort(key=lambda fit: (fit.same.sum(), fit.alike), reverse=True)
        plain = comparison.rows["key"][row_index]
        keys, is_new = keys_in_round(plain, fits[0].round).copy(), np.ones(len(plain), dtype=bool)
        for fit in fits:
            keys[fit.same & is_new] = keys_in_round(plain[fit.same & is_new], fit.round)
            is_new &= ~fit.same
        return keys, row_index[is_new], row_index[is_new & fits[0].taken]

    def _fit(self, comparison: Comparison, row_index: Ints, number: int) -> _Fit:
        """A row is the review with its id if this file added that, or entity and time agree.

        Without dates one row proves nothing, so the file is judged as a whole: it is this round
        again if no more rows differ than corrections would explain.
        """
        rows, stored = comparison.rows, comparison.stored
        review_index = find(keys_in_round(rows["key"][row_index], number), stored["key"])
        taken = review_index != NOT_FOUND
        pairs = row_index, review_index = row_index[taken], review_index[taken]
        owners = stored["entity"][review_index]
        same_entity = (owners == rows["entity"][row_index]) | (owners == NO_ENTITY)
        dated = comparison.both_dated(*pairs)
        proven = np.isin(stored["source"][review_index], self.same_file)
        proven |= dated & same_entity & comparison.same_time(*pairs)
        alike, undated = proven, ~dated & ~proven
        if undated.any():
            same_content, chance = comparison.resemblance(*pairs)
            alike = proven | (undated & same_entity & same_content)
            differing = (~alike).sum()
            explained = max(1, _CORRECTED_SHARE * (1 - chance) * len(alike))
            undated &= differing <= explained and differing < alike.sum()
        same = taken.copy()
        same[taken] = proven | undated
        return _Fit(number, taken, same, int(alike.sum()))
