"""A file's rows beside the stored reviews, and what a row and a review have in common."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, starmap

import numpy as np

from rankings.scoring.arrays import combine, find, share_of_equal_pairs
from rankings.scoring.stars import Ints, Mask
from rankings.services.file_fields import WORDS
from rankings.services.imports.report import ImportReport
from rankings.services.imports.reviews.answers import NO_ANSWER, Answers
from rankings.services.imports.reviews.rows import OWN_DATE, Rows
from rankings.services.imports.reviews.times import Precisions, find_precisions, same_time
from rankings.services.imports.reviews.words import Words
from rankings.services.imports.run import BATCH_ROWS
from rankings.services.reviews.known_fields import DATE, ID, REVIEWER, known_in_file
from rankings.tables.markup import comparable


@dataclass
class Comparison:
    """Its methods compare pairs: each row of `row_index` with the same entry of `review_index`."""

    rows: Rows
    words: Words
    answers: Answers
    stored: Rows
    stored_answers: Answers
    report: ImportReport

    @cached_property
    def known(self) -> Ints:
        """For each row, which of its fields are known."""
        rows, report = self.rows, self.report
        known = np.full(len(rows), known_in_file(report.columns, is_export=report.is_export), "i2")
        known[rows["date_origin"] != OWN_DATE] &= ~DATE
        known[~rows["has_id"]] &= ~ID
        known[rows["reviewer"] != 0] |= REVIEWER
        return known

    @cached_property
    def precision(self) -> Precisions:
        """How precise each row's time is. Default dates count as a file of their own."""
        return find_precisions(self.rows["written_at"], self.rows["date_origin"].astype(np.int64))

    @cached_property
    def hashes(self) -> Rows:
        """For each row, Python's hash of each of its words. That of an empty one is 0."""
        hashes = np.zeros(len(self.rows), dtype=[(field, "i8") for field in WORDS])
        if len(self.stored) and self.report.columns.keys() & WORDS:
            read = self.words.read_with_markup
            for start in range(0, len(hashes), BATCH_ROWS):
                batch = slice(start, start + BATCH_ROWS)
                places = self.rows[["words_start", "words_size"]][batch].tolist()
                words = comparable(chain.from_iterable(starmap(read, places)))
                hashes[batch] = np.fromiter(map(hash, words), dtype="i8").view(hashes.dtype)
        return hashes

    @cached_property
    def asked(self) -> Mask:
        """For each review and question, whether its answer is known, if only to be none.

        That is so if the review has any answer, and one that came with it answers that question.
        """
        answered = self.stored_answers != NO_ANSWER
        sources = self.stored["import_pk"]
        asked = np.zeros(answered.shape, dtype=bool)
        for question, column in enumerate(answered.T):
            asked[:, question] = np.isin(sources, sources[column])
        asked[~answered.any(axis=1)] = False
        return asked

    def both_dated(self, row_index: Ints, review_index: Ints) -> Mask:
        dated: Mask = self.known[row_index] & self.stored["known"][review_index] & DATE != 0
        return dated

    def same_time(self, row_index: Ints, review_index: Ints) -> Mask:
        """At the coarser of the two precisions."""
        coarser = np.maximum(self.precision[row_index], self.stored["precision"][review_index])
        row_times = self.rows["written_at"][row_index]
        return same_time(row_times, self.stored["written_at"][review_index], coarser)

    def other_content(self, row_index: Ints, review_index: Ints) -> Mask:
        """Whether the rating differs, or any of the words that the file has a column for.

        A relation that the review lacks is not counted: see `adds_relation`.
        """
        differs: Mask = self.rows["rating"][row_index] != self.stored["rating"][review_index]
        for field in self.report.columns.keys() & WORDS:
            stored = self.stored[field][review_index]
            counts = stored != 0 if field == "relation" else True
            differs |= counts & (self.hashes[field][row_index] != stored)
        return differs

    def adds_relation(self, row_index: Ints, review_index: Ints) -> Mask:
        lacks: Mask = self.stored["relation"][review_index] == 0
        gives: Mask = self.hashes["relation"][row_index] != 0
        return lacks & gives

    def resemblance(self, row_index: Ints, review_index: Ints) -> tuple[Mask, float]:
        """Which rows look like their review, and the share that would if paired at random."""
        rows, stored = self.rows, self.stored
        shared = self.known[row_index] & stored["known"][review_index]
        of_reviews = stored["rating"][review_index]
        of_rows = np.where(of_reviews, rows["rating"][row_index], 0)  # A deleted one's may be lost.
        for name, field in WORDS.items():
            counts = (shared & field.flag != 0) & ~stored["deleted"][review_index]
            of_rows = combine(of_rows, self.hashes[name][row_index] * counts)
            of_reviews = combine(of_reviews, stored[name][review_index] * counts)
        asked = self.asked[review_index]
        of_rows = combine(of_rows, *(self.answers[row_index] * asked).T)
        of_reviews = combine(of_reviews, *self.stored_answers[review_index].T)
        # A text identifies the first review that has it, whatever else differs.
        texts = self.hashes["text"][row_index]
        has_its_text = (texts != 0) & (find(texts, stored["text"]) == review_index)
        same_reviewer = rows["reviewer"][row_index] == stored["reviewer"][review_index]
        alike = np.where(shared & REVIEWER, same_reviewer, has_its_text | (of_rows == of_reviews))
        return alike, share_of_equal_pairs(of_rows, of_reviews)
