"""Which stored review each row is, and so what becomes of it.

A row is known by its key (its `review_id`, or its line in this very file), or else by its reviewer
and entity. With neither, it can only be equal to a stored review, and staff say what that means.
"""

from enum import IntEnum

import numpy as np

from rankings.scoring.stars import Ints, Mask
from rankings.services.imports.arrays import NOT_FOUND, combine, find, outranked, pair_off
from rankings.services.imports.known_entities import KnownEntities
from rankings.services.imports.reading import Reading
from rankings.services.imports.report import rows as count_rows
from rankings.services.imports.review_rows import OWN_DATE, TODAY, Rows
from rankings.services.imports.stored_reviews import FROM_SITE, IMPORTED, NO_ENTITY, REMOVED
from rankings.tables.columns import header_key
from rankings.tables.errors import BadFile, quoted


class Fate(IntEnum):
    ADDED = 0  # Until something else is found out.
    UPDATED = 1
    UNCHANGED = 2
    SUPERSEDED = 3
    SKIPPED = 4


class Matching:
    """For each row, its `fate`, and its `target` among the stored reviews."""

    def __init__(self, reading: Reading, entities: KnownEntities, rows: Rows, stored: Rows) -> None:
        self.reading, self.entities, self.rows, self.stored = reading, entities, rows, stored
        self.fate = np.full(len(rows), Fate.ADDED, dtype=np.int8)
        self.target = find(rows["key"], stored["key"])
        self._gains_reviewer = np.zeros(len(rows), dtype=bool)

        self._leave_out_deleted_entities()
        self._refuse_ids_of_other_entities()
        self._keep_latest_of_each_id()
        self._keep_latest(rows["reviewer"] != 0, combine(rows["entity"], rows["reviewer"]))
        self._match_reviewers()
        self._keep_latest(self.target != NOT_FOUND, self.target)
        self._match_repeats()
        self._compare()

    def having(self, fate: Fate) -> Ints:
        return np.flatnonzero(self.fate == fate)

    def updated(self, at: Ints) -> Rows:
        """These rows as they are to be stored: what the file does not say stays as it is."""
        rows, stored = self.rows[at], self.stored[self.target[at]]
        for field in ("moment", "year"):
            rows[field] = np.where(rows["dated"] == TODAY, stored[field], rows[field])
        rows["reviewer"] = np.where(self._gains_reviewer[at], rows["reviewer"], stored["reviewer"])
        return rows

    def _open(self, among: Mask) -> Ints:
        return np.flatnonzero(among & (self.fate == Fate.ADDED))

    def _leave_out_deleted_entities(self) -> None:
        deleted = [known.number for known in self.entities.all if known.deleted]
        at = self._open(np.isin(self.rows["entity"], deleted))
        self.fate[at], self.target[at] = Fate.UNCHANGED, NOT_FOUND
        self.reading.report.note(len(at), "Left out, because staff deleted the entity")

    def _refuse_ids_of_other_entities(self) -> None:
        at = self._open(self.rows["has_id"])
        keys, entities = self.rows["key"][at], self.rows["entity"][at]
        first = find(keys, keys)
        owners, is_stored = entities[first], self.target[at] != NOT_FOUND
        owners[is_stored] = self.stored["entity"][self.target[at[is_stored]]]
        for i in np.flatnonzero((owners != entities) & (owners != NO_ENTITY)):
            owner, named = (quoted(self.entities.all[n].name) for n in (owners[i], entities[i]))
            where = "on the site" if is_stored[i] else f"on line {self.rows['line'][at[first[i]]]}"
            self.fate[at[i]] = Fate.SKIPPED
            self.reading.refuse_row(
                int(self.rows["line"][at[i]]),
                "review_id",
                f"This id is a review of {owner} {where}, but the row is about {named}. If two "
                "sources share ids, give one a prefix, or ignore its ids with --map review_id=",
            )

    def _keep_latest_of_each_id(self) -> None:
        column = self.reading.report.columns.get("review_id", "")
        was_guessed = header_key(column) == "id" and "review_id" not in self.reading.options.mapping
        if self._keep_latest(self.rows["has_id"], self.rows["key"]) and was_guessed:
            raise self.reading.table.refusal(
                f"Values repeat in column {quoted(column)}, so it may not be each review's own id. "
                f"Say what it is with --map entity_id={column}, --map reviewer_id={column} or "
                f"--map review_id={column}."
            )

    def _keep_latest(self, among: Mask, groups: Ints) -> int:
        at = self._open(among)
        beaten = at[outranked(groups[at], self.rows["moment"][at])]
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

        found = ~by_key & (theirs != NOT_FOUND)
        at, theirs = at[found], theirs[found]
        self.target[at] = theirs
        is_older = (rows["dated"][at] != TODAY) & (rows["moment"][at] < stored["moment"][theirs])
        self.fate[at[is_older]] = Fate.SUPERSEDED

    def _match_repeats(self) -> None:
        rows, stored = self.rows, self.stored
        anonymous = ~rows["has_id"] & (rows["reviewer"] == 0)
        # The very words that were removed do not come back, whatever staff say of repeats.
        self._match_equal(anonymous & rows["has_text"], stored["origin"] == REMOVED)
        if self.reading.options.repeats == "add":
            return
        repeats = self._match_equal(anonymous, np.ones(len(stored), dtype=bool))
        if len(repeats) and not self.reading.options.repeats:
            raise BadFile(
                f"The site already has reviews equal to {count_rows(len(repeats))} of this file, "
                f"first line {rows['line'][repeats].min()}. With no review_id or reviewer_id, they "
                "may be the same reviews or new ones. Use --repeats skip if they are the same, "
                "or --repeats add if they are new."
            )

    def _match_equal(self, among: Mask, candidates: Mask) -> Ints:
        """A row with a date of its own must equal a review in that too."""
        matched = []
        has_date = self.rows["dated"] == OWN_DATE
        for kind, dates in ((has_date, ["moment"]), (~has_date, [])):
            at = self._open(among & kind & (self.target == NOT_FOUND))
            candidates[self.target[self.target != NOT_FOUND]] = False
            free = np.flatnonzero(candidates)
            fields = ["entity", "fingerprint", *dates]
            equal = pair_off(
                combine(*(self.rows[field][at] for field in fields)),
                combine(*(self.stored[field][free] for field in fields)),
            )
            matched.append(at[equal != NOT_FOUND])
            self.target[matched[-1]] = free[equal[equal != NOT_FOUND]]
        found = np.concatenate(matched)
        self.fate[found] = Fate.UNCHANGED
        return found

    def _compare(self) -> None:
        at = self._open(self.target != NOT_FOUND)
        rows, stored, target = self.rows, self.stored, self.target[at]
        differs = (
            (rows["fingerprint"][at] != stored["comparable"][target])
            | ((rows["dated"][at] != TODAY) & (rows["moment"][at] != stored["moment"][target]))
            | self._gains_reviewer[at]
        )
        origin = stored["origin"][target]
        self.fate[at] = Fate.UNCHANGED
        # If this file was loaded before, then what differs has changed since, and is newer.
        fate = Fate.SUPERSEDED if self.reading.loaded_before else Fate.UPDATED
        self.fate[at[differs & (origin == IMPORTED)]] = fate

        report = self.reading.report
        kept = self.target[(self.fate == Fate.UNCHANGED) & (self.target != NOT_FOUND)]
        removed = stored["origin"][kept] == REMOVED
        report.note(int(removed.sum()), "Left out, because the review was hidden or deleted")
        report.note(
            int((differs & (origin == FROM_SITE)).sum()),
            "Not updated, because the review was written on the site",
        )
