"""Planning and loading a file of reviews."""

from collections.abc import Iterator
from itertools import starmap
from typing import Any

import numpy as np

from rankings.models import DeletedReview, Entity, Import
from rankings.scoring.stars import Ints
from rankings.services.file_fields import WORDS
from rankings.services.imports.entities.writing import add_entities
from rankings.services.imports.known_entities import Known, KnownEntities
from rankings.services.imports.reading import BATCH_ROWS, Reading
from rankings.services.imports.reviews.entity_notices import entity_notices
from rankings.services.imports.reviews.matching import Fate, Matching
from rankings.services.imports.reviews.rows import NUMBERS, Rows, read_rows
from rankings.services.imports.reviews.words import WINDOW_BYTES, Words
from rankings.services.imports.reviews.writing import add_reviews, update_reviews
from rankings.services.reviews.tombstones import deleted_entities
from reviewsite.refusals import Refusal


class ReviewPlan:
    def __init__(self, reading: Reading, words: Words) -> None:
        self.reading, self.words = reading, words
        self.entities = KnownEntities(reading)
        rows = read_rows(reading, self.entities, words)
        reading.progress("Comparing", None)
        self.matching = Matching(reading, self.entities, rows, words)

        self.additions = self.matching.having(Fate.ADDED)
        self.updates = self.matching.having(Fate.UPDATED)
        self.new_entities = self._missing_entities(rows)

        report = reading.report
        report.added, report.updated = len(self.additions), len(self.updates)
        report.unchanged = len(self.matching.having(Fate.UNCHANGED))
        report.superseded = len(self.matching.having(Fate.SUPERSEDED))
        report.entities_created = len(self.new_entities)
        report.notices += entity_notices(reading, self.entities, self.new_entities)
        written = np.concatenate([self.additions, self.updates])
        if emails := words.count_emails(rows["words_at"][written]):
            report.notices.append(f"Email addresses masked in titles and texts: {emails:,}.")

    def apply(self, record: Import) -> None:
        listed = record.category.entities.listed().values_list("pk", flat=True)
        if not self.entities.by_pk.keys() <= set(listed):
            raise Refusal("An entity was deleted or merged while the file was read. Try again.")
        deleted = deleted_entities(record.category_id)
        created = [
            deleted[new.external_id] if new.deleted else self._unsaved(new)
            for new in self.new_entities
        ]
        entity_pks = np.array([known.pk or 0 for known in self.entities.all], dtype=np.int64)
        entity_pks[[new.number for new in self.new_entities]] = add_entities(record, created)

        add_reviews(record, self._added(entity_pks), changes_entities=bool(created))
        if len(self.updates):
            absent = [name for name in WORDS if not self.reading.has(name)]
            update_reviews(record, self._updated(), leave=absent)
        for batch in self._batches(self.matching.restored()):
            DeletedReview.objects.filter(pk__in=batch.tolist()).delete()

    def _missing_entities(self, rows: Rows) -> list[Known]:
        """Those that get a review, and deleted ones that come back even if no review does."""
        numbers = set(np.unique(rows["entity"][self.additions]).tolist())
        if self.reading.options.restore_deleted:
            named = np.unique(rows["entity"][self.matching.fate != Fate.SKIPPED]).tolist()
            numbers.update(number for number in named if self.entities.all[number].deleted)
        needed = [self.entities.all[number] for number in sorted(numbers)]
        return [known for known in needed if known.pk is None]

    def _unsaved(self, new: Known) -> Entity:
        city, region = self.entities.places.of(new)
        return Entity(external_id=new.external_id, name=new.name, city=city, region=region)

    def _added(self, entity_pks: Ints) -> Iterator[tuple[Any, ...]]:
        rows, added = self.matching.rows, self.additions
        # The database's indexes are quickest to add to in their own order: by entity, then by time.
        # Words are quick to read only window by window, so that order holds within each window.
        windows = rows["words_at"][added] // WINDOW_BYTES
        order = np.lexsort((rows["written_at"][added], entity_pks[rows["entity"][added]], windows))
        for batch in self._batches(added[order]):
            yield from self._values(rows[batch], entity_pks[rows["entity"][batch]])

    def _updated(self) -> Iterator[tuple[Any, ...]]:
        for batch in self._batches(self.updates):
            pks = self.matching.stored["pk"][self.matching.target[batch]]
            yield from self._values(self.matching.updated(batch), pks)

    def _batches(self, numbers: Ints) -> Iterator[Ints]:
        for start in range(0, len(numbers), BATCH_ROWS):
            self.reading.progress("Saving", start / len(numbers))
            yield numbers[start : start + BATCH_ROWS]

    def _values(self, rows: Rows, pks: Ints) -> Iterator[tuple[Any, ...]]:
        """Each primary key, followed by the values of `writing.COLUMNS`."""
        numbers = {name: rows[name].tolist() for name in NUMBERS}
        # In UTC, as Django stores it.
        numbers["written_at"] = map(str, rows["written_at"].astype("datetime64[us]").tolist())
        numbers["reviewer"] = [reviewer or None for reviewer in numbers["reviewer"]]
        words = starmap(self.words.read, rows[["words_at", "words_size"]].tolist())
        return zip(pks.tolist(), *numbers.values(), *zip(*words, strict=True), strict=True)
