"""Telling apart the rounds of a survey whose ids start again at 1 each time.

Each round has keys of its own for the same ids. The first round's are the ids' plain keys.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rankings.models import Import
from rankings.scoring.arrays import NOT_FOUND, combine, find
from rankings.scoring.stars import Ints, Mask
from rankings.services.imports.report import count_rows
from rankings.services.imports.reviews.comparison import Comparison
from rankings.services.imports.reviews.stored import NO_ENTITY
from rankings.services.imports.run import ImportRun
from rankings.tables.columns import header_key
from rankings.tables.errors import BadFile, quoted
from reviewsite.hints import option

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
    by_dates: bool  # Dates told which rows are those reviews.


@dataclass
class Rounds:
    """The rounds that the ids of a file may belong to."""

    run: ImportRun
    count: int
    same_file: list[int]  # The imports of this very file.

    @classmethod
    def of(cls, run: ImportRun) -> "Rounds | None":
        """None if it has no ids, or if they are headed `review_id` and so are each review's own."""
        if header_key(run.report.columns.get("review_id", "review_id")) == "reviewid":
            return None
        imports = Import.objects.filter(category=run.category_id, changed_anything=True)
        same_file = imports.filter(digest=run.digest).values_list("pk", flat=True)
        return cls(run, 1 + imports.filter(report__began_round=True).count(), list(same_file))

    def assign_keys(self, comparison: Comparison, with_id: Ints) -> Ints:
        """Give these rows the keys of their round, and return those that staff want left out.

        A row that is no review of any round goes to the round that fits the file best. If its id is
        taken there, staff say what it is.
        """
        rows, run = comparison.rows, self.run
        fits = [self._fit(comparison, with_id, number) for number in range(self.count)]
        fits.sort(key=lambda fit: (fit.same.sum(), fit.alike), reverse=True)
        best, is_new = fits[0], np.ones(len(with_id), dtype=bool)
        for fit in fits:
            known = with_id[fit.same & is_new]
            rows["key"][known] = keys_in_round(rows["key"][known], fit.round)
            is_new &= ~fit.same
        new, clashing = with_id[is_new], with_id[is_new & best.taken]

        answer = self._answer(rows["line"][clashing], best)
        run.report.began_round = answer == "add"
        number = self.count if answer == "add" else best.round
        rows["key"][new] = keys_in_round(rows["key"][new], number)
        left_out = clashing if answer == "skip" else clashing[:0]
        run.report.note(len(left_out), "Left out, because the site has a review of that id")
        return left_out

    def _answer(self, lines: Ints, fit: _Fit) -> str:
        """What to do with these lines, whose ids other reviews have: add, skip or update."""
        options = self.run.options
        if not len(lines) or self.run.loaded_before:
            return "update"
        if options.was_chosen("review_id") and options.repeats != "add":
            return "update"
        if options.repeats:
            return options.repeats
        column = quoted(self.run.report.columns["review_id"])
        first = self.run.table.place(lines.min())
        differing = "of another date or entity" if fit.by_dates else "that say something else"
        raise BadFile(
            f"Column {column} looks like each review's id, but the site has those of "
            f"{count_rows(len(lines))} for reviews {differing}, first {first}. Use ",
            [option("repeats", "add"), " if this is a new round of a survey whose ids start again"],
            [", or ", option("repeats", "update"), " if these rows are to replace those reviews."],
        )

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
        proven = np.isin(stored["import_pk"][review_index], self.same_file)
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
        return _Fit(number, taken, same, int(alike.sum()), bool(dated.all()))
