"""Telling apart the rounds of a survey whose ids start again at 1 each time.

Each round has keys of its own for the same ids. The first round's are the ids' plain keys.
"""

from dataclasses import dataclass

import numpy as np

from rankings.models import Import
from rankings.scoring.stars import Ints, Mask
from rankings.services.imports.reading import Reading
from rankings.services.imports.reviews.arrays import NOT_FOUND, combine, find
from rankings.services.imports.reviews.comparison import Comparison
from rankings.services.imports.reviews.stored import NO_ENTITY
from rankings.tables.columns import header_key


def keys_in_round(keys: Ints, number: int) -> Ints:
    """The keys of the same ids in a later round. They are stored, so this must not change."""
    return combine(keys, np.full(len(keys), number)) if number else keys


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

    def place(self, comparison: Comparison, at: Ints) -> tuple[Ints, Ints, Ints]:
        """Find the round of these rows: their keys, the rows that are new, and those that clash.

        A row is known in whichever round its id has a review of the same entity and time. The
        others are put in the round in which most are known, and clash if their id is taken there.
        """
        plain = comparison.rows["key"][at]
        rounds = np.full(len(at), NOT_FOUND)
        for number in range(self.count):
            agree, _ = self._compare(comparison, at, keys_in_round(plain, number))
            rounds[agree & (rounds == NOT_FOUND)] = number
        new = rounds == NOT_FOUND
        rounds[new] = np.bincount(rounds[~new], minlength=1).argmax()
        keys = plain.copy()
        for number in np.unique(rounds).tolist():
            keys[rounds == number] = keys_in_round(plain[rounds == number], number)
        _, clash = self._compare(comparison, at, keys)
        return keys, at[new], at[clash]

    def _compare(self, comparison: Comparison, at: Ints, keys: Ints) -> tuple[Mask, Mask]:
        """Which rows agree with the review that has their key, and which are surely another."""
        stored = comparison.stored
        theirs = find(keys, stored["key"])
        taken = theirs != NOT_FOUND
        at, theirs = at[taken], theirs[taken]
        owners = stored["entity"][theirs]
        same_entity = (owners == comparison.rows["entity"][at]) | (owners == NO_ENTITY)
        dated = comparison.both_dated(at, theirs)
        agree, clash = taken.copy(), taken.copy()
        agree[taken] = np.isin(stored["source"][theirs], self.same_file) | (
            dated & same_entity & comparison.same_time(at, theirs)
        )
        clash[taken] = dated & ~agree[taken]
        return agree, clash
