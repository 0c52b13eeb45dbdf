"""A category's reviews, deleted ones too, as an array to compare a file with."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
from django.db.models import Q

from rankings.models import DeletedReview, Import, Review
from rankings.models.review import ReviewQuerySet
from rankings.services.file_fields import SHOWN_WORDS, WORDS
from rankings.services.imports.known_entities import KnownEntities
from rankings.services.imports.reviews.rows import NUMBERS, Rows
from rankings.services.imports.reviews.times import find_precisions
from rankings.services.imports.run import ImportRun
from rankings.services.reviews.known_fields import DATE, known_of_reviews
from rankings.tables.cells import as_read
from rankings.tables.dates import microseconds
from rankings.tables.emails import mask_emails
from rankings.tables.markup import comparable

# A file may update a review that is IMPORTED. A REMOVED one was hidden or deleted. A RESTORABLE one
# was deleted with its entity, and comes back if staff say so.
IMPORTED, FROM_SITE, REMOVED, RESTORABLE = range(4)
NO_ENTITY = -1

STORED = np.dtype(
    [
        ("pk", "i8"),
        ("deleted", "?"),  # If so, `pk` is that of a `DeletedReview`.
        ("origin", "i1"),
        ("import_pk", "i4"),  # The import that added it, or 0.
        ("entity", "i4"),
        *NUMBERS.items(),
        ("known", "i2"),  # See `known_fields`.
        ("precision", "i1"),  # See `times`.
        # Python's hash of each. A deleted review has its one fingerprint in their place.
        *((name, "i8") for name in WORDS),
    ]
)

_FEW_ROWS = 5000
_CHUNK = 5000


def load_stored(run: ImportRun, entities: KnownEntities, rows: Rows, *, whole: bool) -> Rows:
    """The reviews that the rows could be, or with `whole` all. Deleted ones come last."""
    category_id = run.category_id
    reviews = Review.objects.filter(entity__category=category_id)
    if len(rows) <= _FEW_ROWS and not whole:  # A small file need not wait for a large category.
        pks = [entities.all[number].pk for number in np.unique(rows["entity"])]
        keys = rows["key"][rows["has_id"] | run.is_known_file].tolist()
        reviews = reviews.filter(Q(entity__in=[pk for pk in pks if pk]) | Q(key__in=keys))
    records = chain(_present(reviews, category_id, entities), _deleted(run, entities))
    stored = np.fromiter(records, dtype=STORED)

    dated = np.flatnonzero(stored["known"] & DATE)
    files = stored["import_pk"][dated].astype(np.int64)
    alone = files == 0  # A review that no file added counts as a file of its own.
    files[alone] = files.max(initial=0) + 1 + np.arange(alone.sum())
    stored["precision"][dated] = find_precisions(stored["written_at"][dated], files)
    return stored


def _present(
    reviews: ReviewQuerySet, category_id: int, entities: KnownEntities
) -> Iterator[tuple[Any, ...]]:
    flags = known_of_reviews(Import.objects.filter(category=category_id))
    columns = "pk", "status", "user", "imported_by", "entity", *NUMBERS, flags, *SHOWN_WORDS
    for row in reviews.values_list(*columns).iterator(_CHUNK):
        pk, status, user, source, entity_pk, key, rating, time, year, reviewer, known, *words = row
        origin = REMOVED if status != "visible" else FROM_SITE if user else IMPORTED
        number = entity.number if (entity := entities.by_pk.get(entity_pk)) else NO_ENTITY
        # What visitors wrote is stored as it is, but would be masked on its way in from a file.
        hashes = map(hash, comparable(map(mask_emails, words) if user else words))
        yield (
            *(pk, False, origin, source or 0, number),
            *(key, rating, microseconds(time), year, reviewer or 0, known, 0, *hashes),
        )


def _deleted(run: ImportRun, entities: KnownEntities) -> Iterator[tuple[Any, ...]]:
    tombstones = DeletedReview.objects.filter(category=run.category_id).order_by("restorable", "pk")
    columns = "pk", "restorable", "entity_external_id", "key", "rating", "written_at", "reviewer"
    for row in tombstones.values_list(*columns, "known", "fingerprint").iterator(_CHUNK):
        pk, restorable, entity_id, key, rating, time, reviewer, known, fingerprint = row
        number = entity.number if (entity := entities.by_id.get(as_read(entity_id))) else NO_ENTITY
        yield (
            *(pk, True, RESTORABLE if restorable else REMOVED, 0, number),
            *(key, rating, microseconds(time), run.calendar.year_of(time), reviewer or 0, known, 0),
            *[fingerprint] * len(WORDS),
        )
