"""Finding the stored reviews that rows are equal to, where no id tells.

A row equals a review of its entity if they agree in every field that is known of both, with times
at the coarser precision. If both have an id or both a reviewer, these have told them apart already.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from rankings.scoring.stars import Ints, Mask
from rankings.services.file_fields import WORDS
from rankings.services.imports.reviews.arrays import NOT_FOUND, combine, pair_off
from rankings.services.imports.reviews.comparison import Comparison
from rankings.services.imports.reviews.times import DAY, cut
from rankings.services.reviews.identity import fingerprint
from rankings.services.reviews.known_fields import (
    AUTHOR,
    DATE,
    FROM_NO_FILE,
    ID,
    REVIEWER,
    TEXT,
    TITLE,
)

_OWN_WORDS = AUTHOR | TITLE | TEXT  # What the reviewer typed. A fingerprint is made of these.
_PART_REVIEWS = 200_000  # More are compared some entities at a time, which saves memory.


def find_equal(comparison: Comparison, rows: Mask, reviews: Mask, *, in_words: bool) -> Ints:
    """For each of these rows, one of these reviews or `NOT_FOUND`. No review is found twice.

    With `in_words`, only rows that share a title or a text with their review count.
    """
    pairing = _Pairing(comparison, in_words)
    if not (rows.any() and reviews.any()):
        return pairing.found
    stored = comparison.stored

    def certainty(groups: tuple[Ints, Ints]) -> tuple[bool, int, int]:
        row, review = groups[0][0], stored[groups[1][0]]
        shared = int(comparison.known[row] & review["known"])
        precision = max(comparison.precision[row], review["precision"])
        return not review["deleted"], shared.bit_count(), -precision

    parts = 1 + len(stored) // _PART_REVIEWS
    for part in range(parts):
        ours = rows & (comparison.rows["entity"] % parts == part)
        others = reviews & (stored["entity"] % parts == part)
        groups = product(
            _groups(ours, comparison.known, comparison.precision),
            _groups(others, stored["known"], stored["precision"], stored["deleted"]),
        )
        # The most certain first, so that a loose fit never takes the row of a close one.
        for at, theirs in sorted(groups, key=certainty, reverse=True):
            pairing.pair(at, theirs)

    # Bare ratings that were loaded without their times or ids equal some rows of any file. Only if
    # this file holds most of what theirs added is it the same survey, this time with that column.
    sources = stored["source"]
    is_mostly_here = 2 * np.bincount(sources, pairing.taken | ~reviews) > np.bincount(sources)
    at = np.flatnonzero(pairing.doubtful)
    pairing.found[at[~is_mostly_here[sources[pairing.found[at]]]]] = NOT_FOUND
    return pairing.found


def _groups(among: Mask, *columns: NDArray[np.integer]) -> list[Ints]:
    """The places of those that are alike in these columns."""
    at = np.flatnonzero(among)
    kinds = combine(*(column[at] for column in columns))
    return [at[kinds == kind] for kind in np.unique(kinds)]


class _Pairing:
    def __init__(self, comparison: Comparison, in_words: bool) -> None:
        self.comparison, self.in_words = comparison, in_words
        self.rows, self.stored = comparison.rows, comparison.stored
        self.found = np.full(len(self.rows), NOT_FOUND)
        self.doubtful = np.zeros(len(self.rows), dtype=bool)
        self.taken = np.zeros(len(self.stored), dtype=bool)

    def pair(self, at: Ints, theirs: Ints) -> None:
        """Pair rows of which the same fields are known with reviews of which that holds too."""
        review = self.stored[theirs[0]]
        of_row, of_review = int(self.comparison.known[at[0]]), int(review["known"])
        shared = of_row & of_review
        if shared & (ID | REVIEWER):
            return
        if of_review & FROM_NO_FILE and not shared & DATE:
            shared |= (
                _OWN_WORDS  # A rating alone is no reason to take a row for a visitor's review.
            )
        precision = max(self.comparison.precision[at[0]], review["precision"])

        at = at[self.found[at] == NOT_FOUND]
        if self.in_words:
            at = at[self._has_text(at, shared)]
        ours, others = self.rows["entity"][at], self.stored["entity"][theirs]
        if shared & DATE:
            ours = combine(ours, cut(self.rows["written_at"][at], precision))
            others = combine(others, cut(self.stored["written_at"][theirs], precision))
        if review["deleted"]:  # Fingerprints are slow, and most rows need none.
            possible = np.isin(ours, others)
            at, ours = at[possible], ours[possible]
        tells_more = of_row & ~of_review & (DATE | ID | REVIEWER)
        has_clock = shared & DATE and precision < DAY

        contents = self._contents_of_deleted if review["deleted"] else self._contents
        for our_content, their_content in contents(at, theirs, shared):
            i, j = np.flatnonzero(self.found[at] == NOT_FOUND), np.flatnonzero(~self.taken[theirs])
            equal = pair_off(combine(ours[i], our_content[i]), combine(others[j], their_content[j]))
            rows, reviews = at[i[equal != NOT_FOUND]], theirs[j[equal[equal != NOT_FOUND]]]
            self.found[rows], self.taken[reviews] = reviews, True
            if tells_more and not (has_clock or review["deleted"]):
                self.doubtful[rows] = ~self._has_text(rows, shared)

    def _contents(self, at: Ints, theirs: Ints, shared: int) -> Iterator[tuple[Ints, Ints]]:
        """What must be equal, for the rows and for the reviews."""
        fields = [name for name, field in WORDS.items() if shared & field.flag]
        yield (
            combine(self.rows["rating"][at], *(self.comparison.hashes[f][at] for f in fields)),
            combine(*(self.stored[field][theirs] for field in ["rating", *fields])),
        )

    def _contents_of_deleted(
        self, at: Ints, theirs: Ints, shared: int
    ) -> Iterator[tuple[Ints, Ints]]:
        """The same in several tries, since only one hash of all their words is left."""
        words, rows = self.comparison.words, self.rows[["rating", "words_at", "words_size"]][at]
        kept = [bool(shared & flag) for flag in (AUTHOR, TITLE, TEXT)]
        # That hash may be of words with an email address in them.
        for read in (words.read, words.read_unmasked):
            fingerprints = (
                fingerprint(
                    rating, *(w * keep for w, keep in zip(read(*place), kept, strict=False))
                )
                for rating, *place in map(np.void.item, rows)
            )
            yield np.fromiter(fingerprints, dtype=np.int64), self.stored["text"][theirs]
        # It cannot be checked without the words that the file lacks. The rating has to do then,
        # and less than that where even the rating is unknown.
        if self.stored["known"][theirs[0]] & _OWN_WORDS & ~shared and not self.in_words:
            yield rows["rating"], self.stored["rating"][theirs]
            yield np.zeros(len(at), dtype=np.int64), self.stored["rating"][theirs]

    def _has_text(self, at: Ints, shared: int) -> Mask:
        hashes = self.comparison.hashes
        has_title = (hashes["title"][at] != 0) & bool(shared & TITLE)
        has_text: Mask = has_title | ((hashes["text"][at] != 0) & bool(shared & TEXT))
        return has_text
