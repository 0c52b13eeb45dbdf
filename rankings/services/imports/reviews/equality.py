"""Finding the stored reviews that rows are equal to, where no id tells.

A row equals a review of its entity if they agree in every field that is known of both, with times
at the coarser precision, and in every answer that is known of both. If both have an id, or both a
reviewer, they are not equal: an earlier pass would have matched them.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from rankings.scoring.arrays import NOT_FOUND, combine, pair_off
from rankings.scoring.stars import Ints, Mask
from rankings.services.file_fields import WORDS
from rankings.services.imports.reviews.comparison import Comparison
from rankings.services.imports.reviews.times import DAY, cut
from rankings.services.reviews.identity import fingerprint
from rankings.services.reviews.known_fields import DATE, ID, NO_FILE, REVIEWER, TEXT, TITLE

# The flags of the words that a fingerprint is made of, in its order.
_FINGERPRINTED = [WORDS[name].flag for name in ("author", "title", "text")]
_PART_REVIEWS = 200_000  # More are compared some entities at a time, which saves memory.

_Contents = Iterator[tuple[Ints, Ints]]  # For each try, what must be equal in rows and in reviews.


def find_equal(comparison: Comparison, rows: Mask, reviews: Mask, *, in_words: bool) -> Ints:
    """For each of these rows, one of these reviews or `NOT_FOUND`. No review is found twice.

    With `in_words`, only rows that share a title or a text with their review count, whatever
    their answers.
    """
    pairing = _Pairing(comparison, in_words)
    if not (rows.any() and reviews.any()):
        return pairing.found
    stored = comparison.stored

    def certainty(groups: tuple[Ints, Ints]) -> tuple[bool, int, int, int]:
        row, review = groups[0][0], stored[groups[1][0]]
        shared = int(comparison.known[row] & review["known"])
        precision = max(comparison.precision[row], review["precision"])
        return (
            not review["deleted"],
            shared.bit_count(),
            -precision,
            pairing.asked[groups[1][0]].sum(),
        )

    stored_kinds = stored["known"], stored["precision"], stored["deleted"]
    parts = 1 + len(stored) // _PART_REVIEWS
    for part in range(parts):
        some_rows = rows & (comparison.rows["entity"] % parts == part)
        some_reviews = reviews & (stored["entity"] % parts == part)
        groups = product(
            _groups(some_rows, comparison.known, comparison.precision),
            _groups(some_reviews, *stored_kinds, *pairing.asked.T),
        )
        # The most certain first, so that a loose fit never takes the row of a close one.
        for row_index, review_index in sorted(groups, key=certainty, reverse=True):
            pairing.pair(row_index, review_index)

    # Any survey has rows equal to some bare ratings. So a doubtful pair stands only if this file
    # holds most of the reviews that came with that one: then it is their survey with a column more.
    sources = stored["import_pk"]
    is_mostly_here = 2 * np.bincount(sources, pairing.taken | ~reviews) > np.bincount(sources)
    doubtful = np.flatnonzero(pairing.doubtful)
    pairing.found[doubtful[~is_mostly_here[sources[pairing.found[doubtful]]]]] = NOT_FOUND
    return pairing.found


def _groups(among: Mask, *columns: NDArray[np.integer]) -> list[Ints]:
    """The indexes of `among`, grouped by their values in these columns."""
    index = np.flatnonzero(among)
    kinds = combine(*(column[index] for column in columns))
    return [index[kinds == kind] for kind in np.unique(kinds)]


class _Pairing:
    def __init__(self, comparison: Comparison, in_words: bool) -> None:
        self.comparison, self.in_words = comparison, in_words
        self.rows, self.stored = comparison.rows, comparison.stored
        self.asked = comparison.asked & (not in_words)
        self.found = np.full(len(self.rows), NOT_FOUND)
        # Paired on little more than the rating, with a review whose file lacked a date or an id.
        self.doubtful = np.zeros(len(self.rows), dtype=bool)
        self.taken = np.zeros(len(self.stored), dtype=bool)

    def pair(self, row_index: Ints, review_index: Ints) -> None:
        """Pair off equal ones. These rows all have the same known fields, and so do the reviews."""
        review = self.stored[review_index[0]]
        of_row, of_review = int(self.comparison.known[row_index[0]]), int(review["known"])
        shared = of_row & of_review
        if shared & (ID | REVIEWER):
            return
        # A rating alone is no reason to take a row for a visitor's review.
        if of_review & NO_FILE and not shared & DATE:
            shared |= sum(_FINGERPRINTED)
        precision = max(self.comparison.precision[row_index[0]], review["precision"])

        row_index = row_index[self.found[row_index] == NOT_FOUND]
        if self.in_words:
            row_index = row_index[self._has_text(row_index, shared)]
        row_keys, review_keys = self.rows["entity"][row_index], self.stored["entity"][review_index]
        if shared & DATE:
            review_times = self.stored["written_at"][review_index]
            row_keys = combine(row_keys, cut(self.rows["written_at"][row_index], precision))
            review_keys = combine(review_keys, cut(review_times, precision))
        if review["deleted"]:  # Fingerprints are slow, and most rows need none.
            possible = np.isin(row_keys, review_keys)
            row_index, row_keys = row_index[possible], row_keys[possible]
        tells_more = of_row & ~of_review & (DATE | ID | REVIEWER)
        has_clock = shared & DATE and precision < DAY

        contents = self._contents_of_deleted if review["deleted"] else self._contents
        for row_content, review_content in contents(row_index, review_index, shared):
            free = self.found[row_index] == NOT_FOUND
            untaken = ~self.taken[review_index]
            equal = pair_off(
                combine(row_keys[free], row_content[free]),
                combine(review_keys[untaken], review_content[untaken]),
            )
            is_paired = equal != NOT_FOUND
            rows, reviews = row_index[free][is_paired], review_index[untaken][equal[is_paired]]
            self.found[rows], self.taken[reviews] = reviews, True
            if tells_more and not (has_clock or review["deleted"]):
                self.doubtful[rows] = ~self._has_text(rows, shared)

    def _contents(self, row_index: Ints, review_index: Ints, shared: int) -> _Contents:
        fields = [name for name, field in WORDS.items() if shared & field.flag]
        hashes = (self.comparison.hashes[field][row_index] for field in fields)
        of_reviews = (self.stored[field][review_index] for field in ["rating", *fields])
        asked = self.asked[review_index[0]]
        yield (
            combine(
                self.rows["rating"][row_index],
                *hashes,
                *self.comparison.answers[np.ix_(row_index, asked)].T,
            ),
            combine(*of_reviews, *self.comparison.stored_answers[np.ix_(review_index, asked)].T),
        )

    def _contents_of_deleted(self, row_index: Ints, review_index: Ints, shared: int) -> _Contents:
        """Of a deleted review's words only the fingerprint is left, in the place of its text."""
        rows = self.rows[["rating", "words_start", "words_size"]][row_index]
        kept = [bool(shared & flag) for flag in _FINGERPRINTED]
        # The fingerprint may have been made before markup was removed, or addresses were masked.
        words = self.comparison.words
        for read in (words.read, words.read_with_markup, words.read_unmasked):
            fingerprints = (
                fingerprint(rating, *(w * k for w, k in zip(read(*place), kept, strict=False)))
                for rating, *place in map(np.void.item, rows)
            )
            yield np.fromiter(fingerprints, dtype=np.int64), self.stored["text"][review_index]
        # A file that lacks some of the words cannot give the fingerprint. Then the ratings are
        # compared, and a review whose rating was not kept (0) fits any row.
        if (
            self.stored["known"][review_index[0]] & sum(_FINGERPRINTED) & ~shared
            and not self.in_words
        ):
            yield rows["rating"], self.stored["rating"][review_index]
            yield np.zeros(len(row_index), dtype=np.int64), self.stored["rating"][review_index]

    def _has_text(self, row_index: Ints, shared: int) -> Mask:
        hashes = self.comparison.hashes
        has_title = (hashes["title"][row_index] != 0) & bool(shared & TITLE)
        has_text: Mask = has_title | ((hashes["text"][row_index] != 0) & bool(shared & TEXT))
        return has_text
