"""Planning and loading a file of reviews."""

from collections.abc import Iterator
from itertools import starmap
from typing import Any

import numpy as np

from rankings.models import DeletedReview, Import
from rankings.scoring.stars import Ints
from rankings.services.file_fields import WORDS
from rankings.services.imports.entity_notices import entity_notices
from rankings.services.imports.known_entities import KnownEntities, KnownEntity
from rankings.services.imports.reviews.answers import add_answers, update_answers
from rankings.services.imports.reviews.matching import Fate, Matching
from rankings.services.imports.reviews.one_entity import check_one_entity
from rankings.services.imports.reviews.questions import FileQuestions
from rankings.services.imports.reviews.relations import FileRelations
from rankings.services.imports.reviews.rows import NUMBERS, Rows, read_rows
from rankings.services.imports.reviews.words import WINDOW_BYTES, Words
from rankings.services.imports.reviews.writing import (
    count_added,
    in_order_of_insertion,
    insert_reviews,
    update_reviews,
)
from rankings.services.imports.run import BATCH_ROWS, ImportRun


class ReviewPlan:
    def __init__(self, run: ImportRun, words: Words) -> None:
        self.run, self.words = run, words
        self.entities = KnownEntities(run)
        if run.options.entity:
            check_one_entity(run, self.entities)
        self.questions = FileQuestions(run)
        self.relations = FileRelations(run)
        rows, self.answers = read_rows(run, self.entities, self.questions, self.relations, words)
        run.progress("Comparing", None)
        self.matching = Matching(run, self.entities, self.questions, rows, words, self.answers)

        self.additions = self.matching.having(Fate.ADDED)
        self.updates = np.flatnonzero(self.matching.rewrites)  # Of more than their answers.
        self.new_entities = self._missing_entities(rows)

        report = run.report
        report.added, report.updated = len(self.additions), len(self.matching.having(Fate.UPDATED))
        report.unchanged = len(self.matching.having(Fate.UNCHANGED))
        report.superseded = len(self.matching.having(Fate.SUPERSEDED))
        report.entities_created = len(self.new_entities)
        report.notices += entity_notices(run, self.entities, self.new_entities)
        written = np.concatenate([self.additions, self.updates])
        report.notices += self.relations.notices(writes=bool(len(written)))
        if emails := words.count_emails(rows["words_start"][written]):
            report.notices.append(f"Email addresses masked in titles and texts: {emails:,}.")

    def apply(self, record: Import) -> None:
        entity_pks = self.entities.create(record, self.new_entities)
        additions = self._in_writing_order(entity_pks)
        added = insert_reviews(record, self._added(additions, entity_pks))
        questions = np.array(self.questions.save(record), dtype=np.int64)
        if len(questions):
            add_answers(in_order_of_insertion(added), questions, self.answers[additions])
        count_added(record, added, changes_entities=bool(self.new_entities))
        self.relations.save(record)

        changed = self.matching.changes_answer
        if len(rows := np.flatnonzero(changed.any(axis=1))):
            update_answers(
                record, self._reviews_of(rows), questions, self.answers[rows], changed[rows]
            )
        if len(self.updates):
            absent = [name for name in WORDS if not self.run.has(name)]
            update_reviews(record, self._updated(), leave=absent)
        for batch in self._batches(self.matching.restored()):
            DeletedReview.objects.filter(pk__in=batch.tolist()).delete()

    def _missing_entities(self, rows: Rows) -> list[KnownEntity]:
        """The entities to create: those of added reviews, and all that are being restored."""
        numbers = set(np.unique(rows["entity"][self.additions]).tolist())
        if self.run.options.restore_deleted:
            named = np.unique(rows["entity"][self.matching.fate != Fate.SKIPPED]).tolist()
            numbers.update(number for number in named if self.entities.all[number].deleted)
        needed = [self.entities.all[number] for number in sorted(numbers)]
        return [entity for entity in needed if entity.pk is None]

    def _in_writing_order(self, entity_pks: Ints) -> Ints:
        rows, added = self.matching.rows, self.additions
        # The database's indexes are quickest to add to in their own order: by entity, then by time.
        # Words are quick to read only window by window, so that order holds within each window.
        windows = rows["words_start"][added] // WINDOW_BYTES
        order = np.lexsort((rows["written_at"][added], entity_pks[rows["entity"][added]], windows))
        return added[order]

    def _added(self, additions: Ints, entity_pks: Ints) -> Iterator[tuple[Any, ...]]:
        rows = self.matching.rows
        for batch in self._batches(additions):
            yield from self._values(rows[batch], entity_pks[rows["entity"][batch]])

    def _updated(self) -> Iterator[tuple[Any, ...]]:
        for batch in self._batches(self.updates):
            yield from self._values(self.matching.updated(batch), self._reviews_of(batch))

    def _reviews_of(self, rows: Ints) -> Ints:
        return self.matching.stored["pk"][self.matching.review_of[rows]]

    def _batches(self, numbers: Ints) -> Iterator[Ints]:
        for start in range(0, len(numbers), BATCH_ROWS):
            self.run.progress("Saving", start / len(numbers))
            yield numbers[start : start + BATCH_ROWS]

    def _values(self, rows: Rows, pks: Ints) -> Iterator[tuple[Any, ...]]:
        """Each primary key, followed by the values of `writing.COLUMNS`."""
        numbers = {name: rows[name].tolist() for name in NUMBERS}
        # In UTC, as Django stores it.
        numbers["written_at"] = map(str, rows["written_at"].astype("datetime64[us]").tolist())
        numbers["reviewer"] = [reviewer or None for reviewer in numbers["reviewer"]]
        words = starmap(self.words.read, rows[["words_start", "words_size"]].tolist())
        return zip(pks.tolist(), *numbers.values(), *zip(*words, strict=True), strict=True)
