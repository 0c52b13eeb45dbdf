"""Which stored review each row is, and so what becomes of it.

Every row starts out as new. Eight passes then match or settle rows, from the surest evidence to the
weakest. A row that is settled has its fate, and no later pass looks at it.
"""

from enum import IntEnum

import numpy as np

from rankings.scoring.arrays import NOT_FOUND, combine, find, outranked
from rankings.scoring.stars import Ints, Mask
from rankings.services.imports.known_entities import KnownEntities
from rankings.services.imports.report import count_rows
from rankings.services.imports.reviews.answers import NO_ANSWER, Answers, load_answers
from rankings.services.imports.reviews.comparison import Comparison
from rankings.services.imports.reviews.equality import find_equal
from rankings.services.imports.reviews.float_ids import adopt_float_ids
from rankings.services.imports.reviews.questions import FileQuestions
from rankings.services.imports.reviews.rounds import Rounds
from rankings.services.imports.reviews.rows import OWN_DATE, TODAY, Rows
from rankings.services.imports.reviews.scoped_ids import scope_ids
from rankings.services.imports.reviews.stored import (
    FROM_SITE,
    IMPORTED,
    NO_ENTITY,
    REMOVED,
    RESTORABLE,
    load_stored,
)
from rankings.services.imports.reviews.words import Words
from rankings.services.imports.reviews.zones import adopt_earlier_times
from rankings.services.imports.run import ImportRun
from rankings.tables.columns import header_key
from rankings.tables.errors import BadFile, quoted
from reviewsite.hints import option, use


class Fate(IntEnum):
    ADDED = 0  # Also that of a row that no pass has settled yet.
    UPDATED = 1
    UNCHANGED = 2
    SUPERSEDED = 3
    SKIPPED = 4


class Matching:
    """For each row, its `fate`, and in `review_of` the index of its stored review if it has one.

    An updated row `rewrites` its review, or `changes_answer` to some questions, or both.
    """

    def __init__(
        self,
        run: ImportRun,
        entities: KnownEntities,
        questions: FileQuestions,
        rows: Rows,
        words: Words,
        answers: Answers,
    ) -> None:
        self.run, self.entities, self.questions, self.rows = run, entities, questions, rows
        rounds = Rounds.of(run)
        self.stored = load_stored(run, entities, rows, whole=bool(rounds and rounds.count > 1))
        adopt_float_ids(run, rows, self.stored)
        adopt_earlier_times(run, rows, self.stored)
        scope_ids(run, entities, rows, self.stored)
        stored_answers = load_answers(self.stored, [column.pk for column in questions.columns])
        self._comparison = Comparison(rows, words, answers, self.stored, stored_answers, run.report)
        self.rewrites = np.zeros(len(rows), dtype=bool)
        self.changes_answer = np.zeros(answers.shape, dtype=bool)
        self.fate = np.full(len(rows), Fate.ADDED, dtype=np.int8)
        self._gains_reviewer = np.zeros(len(rows), dtype=bool)
        self._keeps_date = rows["date_origin"] == TODAY

        # 1. Leave out rows about deleted entities. First, so that they raise no error or question.
        if not run.options.restore_deleted:
            deleted = [entity.number for entity in entities.all if entity.deleted]
            self._leave_out_as_deleted(self._unsettled(np.isin(rows["entity"], deleted)))
        # 2. Find the survey's round. Before any key is looked up, as an id's key depends on it.
        if rounds and len(self.stored):
            left_out = rounds.assign_keys(self._comparison, self._unsettled(rows["has_id"]))
            self.fate[left_out] = Fate.UNCHANGED
        # 3. Match by key, the surest evidence: the row's id, or else its line in this very file.
        self.review_of = find(rows["key"], self.stored["key"])
        self.review_of[self.fate != Fate.ADDED] = NOT_FOUND
        # 4. Check the keys. A wrong id is refused first, so that it cannot supersede a right one.
        self._refuse_ids_of_other_entities()
        self._keep_latest_of_each_id()
        self._leave_with_earlier_entities()
        # 5. Match by reviewer. After the keys, as an id names one review and a person may redo it.
        self._match_reviewers()
        # 6. Match the words of hidden and deleted reviews. Before 7, as staff may turn that off.
        self._match_equal(self.stored["origin"] == REMOVED, in_words=True)
        # 7. Match equal rows. Equality is no proof, so it gets only what the others left over.
        self._match_repeats()
        # 8. Settle each row that has a review, now that all are found. The other rows are new.
        self._settle_present()
        self._settle_removed()

    def having(self, fate: Fate) -> Ints:
        return np.flatnonzero(self.fate == fate)

    def updated(self, updates: Ints) -> Rows:
        """These rows as they are to be stored: what the file does not say stays as it is."""
        rows, old = self.rows[updates], self.stored[self.review_of[updates]]
        for field in ("written_at", "year"):
            rows[field] = np.where(self._keeps_date[updates], old[field], rows[field])
        rows["reviewer"] = np.where(
            self._gains_reviewer[updates], rows["reviewer"], old["reviewer"]
        )
        return rows

    def restored(self) -> Ints:
        """The primary keys of the deleted reviews that are brought back."""
        return self.stored["pk"][self.review_of[self._matched()]]

    def _unsettled(self, among: Mask) -> Ints:
        return np.flatnonzero(among & (self.fate == Fate.ADDED))

    def _matched(self) -> Ints:
        """The rows that have a review, and are not settled yet."""
        return self._unsettled(self.review_of != NOT_FOUND)

    def _entities_of_reviews(self, matched: Ints) -> Ints:
        """The entity that each of these rows must name, or `NO_ENTITY` if any will do.

        Any will do for a review that is being restored, because its entity may have been merged
        into another before both were deleted.
        """
        entities: Ints = self.stored["entity"][self.review_of[matched]]
        if self.run.options.restore_deleted:
            entities[self.stored["deleted"][self.review_of[matched]]] = NO_ENTITY
        return entities

    def _leave_out_as_deleted(self, left_out: Ints) -> None:
        self.fate[left_out] = Fate.UNCHANGED
        numbers = np.unique(self.rows["entity"][left_out])
        self.run.report.note_deleted(len(left_out), (self.entities.all[n].name for n in numbers))

    def _refuse_ids_of_other_entities(self) -> None:
        """An id belongs to the entity of its stored review, or else to that of its first row."""
        with_id = self._unsettled(self.rows["has_id"])
        keys, entities, lines = (self.rows[field][with_id] for field in ("key", "entity", "line"))
        first = find(keys, keys)
        owners, is_stored = entities[first], self.review_of[with_id] != NOT_FOUND
        owners[is_stored] = self._entities_of_reviews(with_id[is_stored])
        for i in np.flatnonzero((owners != entities) & (owners != NO_ENTITY)):
            owner, named = (quoted(self.entities.all[n].name) for n in (owners[i], entities[i]))
            where = "on the site" if is_stored[i] else f"on {self.run.table.place(lines[first[i]])}"
            self.fate[with_id[i]] = Fate.SKIPPED
            self.run.refuse_row(
                int(lines[i]),
                "review_id",
                f"This id is a review of {owner} {where}, but the row is about {named}. If two "
                "sources share ids, give one a prefix. To ignore this file's ids, ",
                [use("mapping", "", field="review_id"), "."],
            )

    def _keep_latest_of_each_id(self) -> None:
        column = self.run.report.columns.get("review_id", "")
        was_guessed = header_key(column) == "id" and "review_id" not in self.run.options.mapping
        if self._keep_latest(self.rows["has_id"], self.rows["key"]) and was_guessed:
            raise self.run.table.refusal(
                f"Values repeat in column {quoted(column)}, so it may not be each review's own id.",
                [" Say what it is with ", option("mapping", column, field="entity_id")],
                [", ", option("mapping", column, field="reviewer_id")],
                [" or ", option("mapping", column, field="review_id"), "."],
            )

    def _leave_with_earlier_entities(self) -> None:
        """With other options, a known file's line may lead to a namesake. Its review stays."""
        matched = self._matched()
        owners = self._entities_of_reviews(matched)
        moved = matched[(owners != self.rows["entity"][matched]) & (owners != NO_ENTITY)]
        self.fate[moved] = Fate.UNCHANGED
        self.run.report.note(
            len(moved),
            "Left with the entity that an earlier import of this file chose. "
            "To move them, undo that import first",
        )

    def _keep_latest(self, among: Mask, groups: Ints) -> int:
        """Supersede all but the latest row of each group, and return how many those are."""
        rivals = self._unsettled(among)
        beaten = rivals[outranked(groups[rivals], self.rows["written_at"][rivals])]
        self.fate[beaten] = Fate.SUPERSEDED
        return len(beaten)

    def _match_reviewers(self) -> None:
        """A person has one review of an entity: the latest of their rows and the stored one."""
        rows, stored = self.rows, self.stored
        self._keep_latest(rows["reviewer"] != 0, combine(rows["entity"], rows["reviewer"]))
        signed = self._unsettled(rows["reviewer"] != 0)
        own_review = find(
            combine(rows["entity"][signed], rows["reviewer"][signed]),
            combine(stored["entity"], stored["reviewer"]),
        )
        by_key = self.review_of[signed] != NOT_FOUND
        newcomers = signed[by_key & (own_review == NOT_FOUND)]
        self._gains_reviewer[newcomers] = stored["reviewer"][self.review_of[newcomers]] == 0

        # A match by key stands, unless it would restore a review beside the person's other one.
        is_free = ~by_key
        is_free[by_key] = stored["origin"][self.review_of[signed[by_key]]] == RESTORABLE
        found = is_free & (own_review != NOT_FOUND)
        signed, own_review = signed[found], own_review[found]
        self.review_of[signed] = own_review
        is_older = rows["written_at"][signed] < stored["written_at"][own_review]
        is_older &= (rows["date_origin"][signed] != TODAY) & ~self._comparison.same_time(
            signed, own_review
        )
        self.fate[signed[is_older]] = Fate.SUPERSEDED
        # One row may have found a review by its id, and another the same one by its reviewer.
        self._keep_latest(self.review_of != NOT_FOUND, self.review_of)

    def _match_repeats(self) -> None:
        """Two people may give the same rating at once, so staff say what equal rows are."""
        if self.run.options.repeats == "add":
            return
        repeats = self._match_equal(np.ones(len(self.stored), dtype=bool), in_words=False)
        if len(repeats) and not self.run.options.repeats:
            raise BadFile(
                f"The site already has reviews equal to {count_rows(len(repeats))} of this file, "
                f"first {self.run.table.place(self.rows['line'][repeats].min())}. "
                "No id tells whether they are the same reviews or new ones. ",
                ["Use ", option("repeats", "skip"), " if they are the same, "],
                ["or ", option("repeats", "add"), " if they are new."],
            )

    def _match_equal(self, candidates: Mask, *, in_words: bool) -> Ints:
        candidates[self.review_of[self.review_of != NOT_FOUND]] = False
        unmatched = (self.fate == Fate.ADDED) & (self.review_of == NOT_FOUND)
        equal = find_equal(self._comparison, unmatched, candidates, in_words=in_words)
        found = np.flatnonzero(equal != NOT_FOUND)
        self.review_of[found] = equal[found]
        self._keeps_date[found] = self.rows["date_origin"][found] != OWN_DATE
        self._gains_reviewer[found] = self.rows["reviewer"][found] != 0
        return found

    def _settle_present(self) -> None:
        """A row updates an imported review if it differs from it, or tells more about it."""
        matched = self._matched()
        if not len(matched):
            return
        reviews = self.review_of[matched]
        self._keeps_date[matched] |= self._comparison.same_time(matched, reviews)
        differs = self._comparison.other_content(matched, reviews)
        differs |= ~self._keeps_date[matched] | self._gains_reviewer[matched]
        stored_answers = self._comparison.stored_answers[reviews]
        other_answer = self._comparison.answers[matched] != stored_answers
        origin = self.stored["origin"][reviews]
        imported = origin == IMPORTED
        # Where this file was loaded before, what differs has changed since, and is newer. A column
        # that is read for the first time still gives such a review the answers that it lacks.
        is_newer = differs & self.run.loaded_before
        differs |= self._comparison.adds_relation(matched, reviews)
        stays = is_newer[:, None] & (stored_answers != NO_ANSWER)
        stays[:, [c.key in self.run.fields_loaded_before for c in self.questions.columns]] = True
        self.rewrites[matched] = imported & differs & ~is_newer
        self.changes_answer[matched] = imported[:, None] & other_answer & ~stays

        differs |= other_answer.any(axis=1)
        self.fate[matched[imported | (origin == FROM_SITE)]] = Fate.UNCHANGED
        self.fate[matched[differs & imported]] = Fate.SUPERSEDED
        self.fate[self.rewrites | self.changes_answer.any(axis=1)] = Fate.UPDATED
        self.run.report.note(
            int((differs & (origin == FROM_SITE)).sum()),
            "Not updated, because the review was written on the site",
        )

    def _settle_removed(self) -> None:
        """Hidden and deleted reviews stay so. Those that went with their entity may come back."""
        matched = self._matched()
        is_removed = self.stored["origin"][self.review_of[matched]] == REMOVED
        removed, restorable = matched[is_removed], matched[~is_removed]
        self.fate[removed] = Fate.UNCHANGED
        self.run.report.note(len(removed), "Left out, because the review was hidden or deleted")
        if not self.run.options.restore_deleted:
            self._leave_out_as_deleted(restorable)
            return
        # They are added like new rows, but under their old keys, which other files know them by.
        self.rows["key"][restorable] = self.stored["key"][self.review_of[restorable]]
        undated = restorable[self._keeps_date[restorable]]
        for field in ("written_at", "year"):
            self.rows[field][undated] = self.stored[field][self.review_of[undated]]
