"""A file's rows beside the stored reviews, and what a row and a review have in common."""

from functools import cached_property

import numpy as np

from rankings.scoring.stars import Ints, Mask
from rankings.services.file_fields import WORDS
from rankings.services.imports.reading import BATCH_ROWS
from rankings.services.imports.report import ImportReport
from rankings.services.imports.reviews.arrays import combine, find, share_of_equal_pairs
from rankings.services.imports.reviews.rows import OWN_DATE, Rows
from rankings.services.imports.reviews.times import Precisions, find_precisions, same_time
from rankings.services.imports.reviews.words import Words
from rankings.services.reviews.known_fields import DATE, ID, REVIEWER, known_in_file


class Comparison:
    """Here `at` is places among the rows, and `theirs` as many places among the stored reviews."""

    def __init__(self, rows: Rows, words: Words, stored: Rows, report: ImportReport) -> None:
        self.rows, self.words, self.stored, self._report = rows, words, stored, report

    @cached_property
    def known(self) -> Ints:
        """For each row, which of its fields are known."""
        rows, report = self.rows, self._report
        known = np.full(len(rows), known_in_file(report.columns, is_export=report.is_export), "i2")
        known[rows["dated"] != OWN_DATE] &= ~DATE
        known[~rows["has_id"]] &= ~ID
        known[rows["reviewer"] != 0] |= REVIEWER
        return known

    @cached_property
    def precision(self) -> Precisions:
        """For each row, that of its time. A default date is judged apart from the file's own."""
        return find_precisions(self.rows["written_at"], self.rows["dated"].astype(np.int64))

    @cached_property
    def hashes(self) -> Rows:
        """For each row, Python's hash of each of its words. That of an empty one is 0."""
        hashes = np.zeros(len(self.rows), dtype=[(field, "i8") for field in WORDS])
        if len(self.stored) and self._report.columns.keys() & WORDS:
            for start in range(0, len(hashes), BATCH_ROWS):
                batch = slice(start, start + BATCH_ROWS)
                places = self.rows[["words_at", "words_size"]][batch].tolist()
                hashes[batch] = [tuple(map(hash, self.words.read(*place))) for place in places]
        return hashes

    def both_dated(self, at: Ints, theirs: Ints) -> Mask:
        dated: Mask = self.known[at] & self.stored["known"][theirs] & DATE != 0
        return dated

    def same_time(self, at: Ints, theirs: Ints) -> Mask:
        """At the coarser of the two precisions."""
        coarser = np.maximum(self.precision[at], self.stored["precision"][theirs])
        return same_time(self.rows["written_at"][at], self.stored["written_at"][theirs], coarser)

    def other_content(self, at: Ints, theirs: Ints) -> Mask:
        """Whether the rating differs, or any of the words that the file has a column for."""
        differs: Mask = self.rows["rating"][at] != self.stored["rating"][theirs]
        for field in self._report.columns.keys() & WORDS:
            differs |= self.hashes[field][at] != self.stored[field][theirs]
        return differs

    def resemblance(self, row_index: Ints, review_index: Ints) -> tuple[Mask, float]:
        """Which rows look like their review, and the share that would if paired at random."""
        rows, stored = self.rows, self.stored
        shared = self.known[row_index] & stored["known"][review_index]
        shared[stored["deleted"][review_index]] &= REVIEWER  # Their words are gone.
        of_rows = rows["rating"][row_index] * (stored["rating"][review_index] != 0)
        of_reviews = stored["rating"][review_index]
        flags = {name: field.flag for name, field in WORDS.items()} | {"reviewer": REVIEWER}
        for field, flag in flags.items():
            values, is_shared = rows if flag == REVIEWER else self.hashes, shared & flag != 0
            of_rows = combine(of_rows, values[field][row_index] * is_shared)
            of_reviews = combine(of_reviews, stored[field][review_index] * is_shared)
        # The same reviewer, or a text that it was the first to have, marks a review in any case.
        texts, reviewers = self.hashes["text"][row_index], rows["reviewer"][row_index]
        alike = (of_rows == of_reviews) | (texts != 0) & (
            find(texts, stored["text"]) == review_index
        )
        alike |= (reviewers != 0) & (reviewers == stored["reviewer"][review_index])
        return alike, share_of_equal_pairs(of_rows, of_reviews)
