"""Which stored review each row is, and so what becomes of it.

Every row starts out as new. Passes then settle rows, from the surest evidence to the weakest: an
id, then a reviewer, then mere equality. A pass looks only at rows that no earlier one has settled.
"""

from enum import IntEnum

import numpy as np

from rankings.scoring.stars import Ints, Mask
from rankings.services.imports.known_entities import KnownEntities
from rankings.services.imports.reading import Reading
from rankings.services.imports.report import rows as count_rows
from rankings.services.imports.reviews.arrays import NOT_FOUND, combine, find, outranked
from rankings.services.imports.reviews.comparison import Comparison
from rankings.services.imports.reviews.equality import find_equal
from rankings.services.imports.reviews.float_ids import adopt_float_ids
from rankings.services.imports.reviews.rounds import Rounds, keys_in_round
from rankings.services.imports.reviews.rows import OWN_DATE, TODAY, Rows
from rankings.services.imports.reviews.stored import (
    FROM_SITE,
    IMPORTED,
    NO_ENTITY,
    REMOVED,
    RESTORABLE,
    load_stored,
)
from rankings.services.imports.reviews.words import Words
from rankings.tables.columns import header_key
from rankings.tables.errors import BadFile, quoted
from reviewsite.hints import option, use


class Fate(IntEnum):
    ADDED = 0  # Until something else is found out.
    UPDATED = 1
    UNCHANGED = 2
    SUPERSEDED = 3
    SKIPPED = 4


class Matching:
    """For each row, its `fate`, and its `target` among the stored reviews."""

    def __init__(self, reading: Reading, entities: KnownEntities, rows: Rows, words: Words) -> None:
        self.reading, self.entities, self.rows = reading, entities, rows
        rounds = Rounds.of(reading)
        has_rounds = rounds is not None and rounds.count > 1
        self.stored = load_stored(reading, entities, rows, whole=has_rounds)
        adopt_float_ids(reading, rows, self.stored)
        self._comparison = Comparison(rows, words, self.stored, reading.report)
        self.fate = np.full(len(rows), Fate.ADDED, dtype=np.int8)
        self._gains_reviewer = np.zeros(len(rows), dtype=bool)
        self._keeps_date = rows["dated"] == TODAY

        # 1. Rows about deleted entities go first, so that they raise no error and no question.
        self._leave_out_deleted_entities()

        # 2. A row's key comes from its id, or else from its line in this very file. What an id
        #    means depends on the survey's round, so that is settled before any key is looked up.
        if rounds and len(self.stored):
            self._choose_round(rounds)
        self.target = find(rows["key"], self.stored["key"])
        self.target[self.fate != Fate.ADDED] = NOT_FOUND
        #    A wrong id is refused before it can supersede a right one.
        self._refuse_ids_of_other_entities()
        self._keep_latest_of_each_id()
        self._leave_with_earlier_entities()

        # 3. A person has one review of an entity: their latest row, which replaces the stored one.
        self._keep_latest(rows["reviewer"] != 0, combine(rows["entity"], rows["reviewer"]))
        self._match_reviewers()
        #    One row may have found a review by its id, and another the same one by its reviewer.
        self._keep_latest(self.target != NOT_FOUND, self.target)

        # 4. Equality is no proof, so it gets only the rows and the reviews that are left over.
        self._match_removed_words()
        self._match_repeats()

        # 5. Every row that has a review is compared with it. The others are new.
        self._compare()
        self._settle_removed()

    def having(self, fate: Fate) -> Ints:
        return np.flatnonzero(self.fate == fate)

    def updated(self, at: Ints) -> Rows:
        """These rows as they are to be stored: what the file does not say stays as it is."""
        rows, stored = self.rows[at], self.stored[self.target[at]]
        for field in ("written_at", "year"):
            rows[field] = np.where(self._keeps_date[at], stored[field], rows[field])
        rows["reviewer"] = np.where(self._gains_reviewer[at], rows["reviewer"], stored["reviewer"])
        return rows

    def restored(self) -> Ints:
        """The primary keys of the deleted reviews that are brought back."""
        return self.stored["pk"][self.target[self._open(self.target != NOT_FOUND)]]

    def _open(self, among: Mask) -> Ints:
        return np.flatnonzero(among & (self.fate == Fate.ADDED))

    def _owners(self, at: Ints) -> Ints:
        """The entities of these rows' reviews, as far as they bind the rows.

        A review that comes back follows its row, whose entity may have been merged into another
        before both were deleted.
        """
        owners: Ints = self.stored["entity"][self.target[at]]
        if self.reading.options.restore_deleted:
            owners[self.stored["deleted"][self.target[at]]] = NO_ENTITY
        return owners

    def _leave_out_deleted_entities(self) -> None:
        if not self.reading.options.restore_deleted:
            deleted = [known.number for known in self.entities.all if known.deleted]
            self._leave_out_as_deleted(self._open(np.isin(self.rows["entity"], deleted)))

    def _leave_out_as_deleted(self, at: Ints) -> None:
        self.fate[at] = Fate.UNCHANGED
        names = [self.entities.all[number].name for number in np.unique(self.rows["entity"][at])]
        self.reading.report.note_deleted(len(at), names)

    def _choose_round(self, rounds: Rounds) -> None:
        """Give each id the key that it has in its round, and ask if that may be a new round."""
        reading, rows = self.reading, self.rows
        at = self._open(rows["has_id"])
        plain = rows["key"].copy()
        rows["key"][at], new, clashing = rounds.place(self._comparison, at)
        if not len(clashing) or reading.loaded_before:
            return
        answer = reading.options.repeats
        if answer == "add":
            rows["key"][new] = keys_in_round(plain[new], rounds.count)
            reading.report.began_round = True
        elif answer == "update" or reading.options.was_chosen("review_id"):
            return  # As for any known id.
        elif answer == "skip":
            self.fate[clashing] = Fate.UNCHANGED
            reading.report.note(len(clashing), "Left out, because the site has a review of that id")
        else:
            is_dated = self._comparison.both_dated(
                clashing, find(rows["key"][clashing], self.stored["key"])
            ).all()
            differing = "of another date or entity" if is_dated else "that say something else"
            raise BadFile(
                f"Column {quoted(reading.report.columns['review_id'])} looks like each review's "
                f"id, but the site has those of {count_rows(len(clashing))} for reviews "
                f"{differing}, first line {rows['line'][clashing].min()}. ",
                [
                    "Use ",
                    option("repeats", "add"),
                    " if this is a new round of a survey whose ids ",
                ],
                ["start again, or ", option("repeats", "update")],
                " if these rows are to replace those reviews.",
            )

    def _refuse_ids_of_other_entities(self) -> None:
        at = self._open(self.rows["has_id"])
        keys, entities = self.rows["key"][at], self.rows["entity"][at]
        first = find(keys, keys)
        owners, is_stored = entities[first], self.target[at] != NOT_FOUND
        owners[is_stored] = self._owners(at[is_stored])
        for i in np.flatnonzero((owners != entities) & (owners != NO_ENTITY)):
            owner, named = (quoted(self.entities.all[n].name) for n in (owners[i], entities[i]))
            where = "on the site" if is_stored[i] else f"on line {self.rows['line'][at[first[i]]]}"
            self.fate[at[i]] = Fate.SKIPPED
            self.reading.refuse_row(
                int(self.rows["line"][at[i]]),
                "review_id",
                f"This id is a review of {owner} {where}, but the row is about {named}. If two "
                "sources share ids, give one a prefix. To ignore this file's ids, ",
                [use("mapping", "", field="review_id"), "."],
            )

    def _leave_with_earlier_entities(self) -> None:
        """Read in another way, a line of a file may lead to a namesake. Its review stays put."""
        at = self._open(self.target != NOT_FOUND)
        owners = self._owners(at)
        moved = at[(owners != self.rows["entity"][at]) & (owners != NO_ENTITY)]
        self.fate[moved] = Fate.UNCHANGED
        self.reading.report.note(
            len(moved),
            "Left with the entity that an earlier import of this file chose. "
            "To move them, undo that import first",
        )

    def _keep_latest_of_each_id(self) -> None:
        column = self.reading.report.columns.get("review_id", "")
        was_guessed = header_key(column) == "id" and "review_id" not in self.reading.options.mapping
        if self._keep_latest(self.rows["has_id"], self.rows["key"]) and was_guessed:
            raise self.reading.table.refusal(
                f"Values repeat in column {quoted(column)}, so it may not be each review's own ",
                ["id. Say what it is with ", option("mapping", column, field="entity_id")],
                [", ", option("mapping", column, field="reviewer_id")],
                [" or ", option("mapping", column, field="review_id"), "."],
            )

    def _keep_latest(self, among: Mask, groups: Ints) -> int:
        """Of each group the latest row stays open. Returns how many were superseded."""
        at = self._open(among)
        beaten = at[outranked(groups[at], self.rows["written_at"][at])]
        self.fate[beaten] = Fate.SUPERSEDED
        return len(beaten)

    def _match_reviewers(self) -> None:
        rows, stored = self.rows, self.stored
        at = self._open(rows["reviewer"] != 0)
        theirs = find(
            combine(rows["entity"][at], rows["reviewer"][at]),
            combine(stored["entity"], stored["reviewer"]),
        )
        by_key = self.target[at] != NOT_FOUND
        free = at[by_key & (theirs == NOT_FOUND)]
        self._gains_reviewer[free] = stored["reviewer"][self.target[free]] == 0

        # A deleted review cannot come back beside another one by the same person.
        gives_way = ~by_key
        gives_way[by_key] = stored["origin"][self.target[at[by_key]]] == RESTORABLE
        found = gives_way & (theirs != NOT_FOUND)
        at, theirs = at[found], theirs[found]
        self.target[at] = theirs
        is_older = (rows["dated"][at] != TODAY) & (
            rows["written_at"][at] < stored["written_at"][theirs]
        )
        self.fate[at[is_older & ~self._comparison.same_time(at, theirs)]] = Fate.SUPERSEDED

    def _match_removed_words(self) -> None:
        """The very words that were hidden or deleted stay so, whatever staff say of repeats."""
        self._match_equal(self.stored["origin"] == REMOVED, in_words=True)

    def _match_repeats(self) -> None:
        """Two people may give the same rating at once, so staff say what equal rows are."""
        if self.reading.options.repeats == "add":
            return
        repeats = self._match_equal(np.ones(len(self.stored), dtype=bool), in_words=False)
        if len(repeats) and not self.reading.options.repeats:
            raise BadFile(
                f"The site already has reviews equal to {count_rows(len(repeats))} of this file, "
                f"first line {self.rows['line'][repeats].min()}. No id tells whether they are "
                "the same reviews or new ones. ",
                ["Use ", option("repeats", "skip"), " if they are the same, "],
                ["or ", option("repeats", "add"), " if they are new."],
            )

    def _match_equal(self, candidates: Mask, *, in_words: bool) -> Ints:
        candidates[self.target[self.target != NOT_FOUND]] = False
        unmatched = (self.fate == Fate.ADDED) & (self.target == NOT_FOUND)
        equal = find_equal(self._comparison, unmatched, candidates, in_words=in_words)
        at = np.flatnonzero(equal != NOT_FOUND)
        self.target[at] = equal[at]
        self._keeps_date[at] = self.rows["dated"][at] != OWN_DATE
        self._gains_reviewer[at] = self.rows["reviewer"][at] != 0
        return at

    def _compare(self) -> None:
        """A row updates an imported review from which it differs, or which it knows more of."""
        at = self._open(self.target != NOT_FOUND)
        if not len(at):
            return
        theirs, comparison = self.target[at], self._comparison
        self._keeps_date[at] |= comparison.same_time(at, theirs)
        differs = comparison.other_content(at, theirs)
        differs |= ~self._keeps_date[at] | self._gains_reviewer[at]
        origin = self.stored["origin"][theirs]
        self.fate[at[origin < REMOVED]] = Fate.UNCHANGED
        # If this file was loaded before, then what differs has changed since, and is newer.
        fate = Fate.SUPERSEDED if self.reading.loaded_before else Fate.UPDATED
        self.fate[at[differs & (origin == IMPORTED)]] = fate
        self.reading.report.note(
            int((differs & (origin == FROM_SITE)).sum()),
            "Not updated, because the review was written on the site",
        )

    def _settle_removed(self) -> None:
        """Hidden and deleted reviews stay so. Those that went with their entity may come back."""
        at = self._open(self.target != NOT_FOUND)
        removed = self.stored["origin"][self.target[at]] == REMOVED
        self.fate[at[removed]] = Fate.UNCHANGED
        report, at = self.reading.report, at[~removed]
        report.note(int(removed.sum()), "Left out, because the review was hidden or deleted")
        if self.reading.options.restore_deleted:
            self._restore(at)
        else:
            self._leave_out_as_deleted(at)

    def _restore(self, at: Ints) -> None:
        """These rows stay new, under the keys that other files know them by."""
        self.rows["key"][at] = self.stored["key"][self.target[at]]
        at = at[self._keeps_date[at]]
        for field in ("written_at", "year"):
            self.rows[field][at] = self.stored[field][self.target[at]]
