"""A category's reviews, deleted ones too, as an array to compare a file with."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from django.db.models import Q

from rankings.models import DeletedReview, Review
from rankings.services.imports.identity import SHOWN_AUTHOR, fingerprint
from rankings.services.imports.known_entities import KnownEntities
from rankings.services.imports.review_rows import Rows
from rankings.tables.dates import microseconds

# What an import may do to it: update the first kind, and leave the others alone.
IMPORTED, FROM_SITE, REMOVED = range(3)
NO_ENTITY = -1

STORED = np.dtype(
    [
        ("pk", "i8"),
        ("entity", "i4"),
        ("key", "i8"),
        ("reviewer", "i8"),
        ("rating", "i1"),
        ("moment", "i8"),
        ("year", "i2"),
        ("fingerprint", "i8"),
        ("comparable", "i8"),  # The fingerprint of those fields that the file has too.
        ("origin", "i1"),
    ]
)

_FEW_ROWS = 5000


def load_stored(category_id: int, entities: KnownEntities, rows: Rows, given: list[bool]) -> Rows:
    """`given` says whether the file has an author, a title and a text. Deleted ones come last."""
    reviews = Review.objects.filter(entity__category=category_id)
    if len(rows) <= _FEW_ROWS:  # A small file need not wait for a large category to be read.
        pks = [entities.all[number].pk for number in np.unique(rows["entity"])]
        keys = rows["key"][rows["has_id"]].tolist()
        reviews = reviews.filter(Q(entity__in=[pk for pk in pks if pk]) | Q(key__in=keys))

    def records() -> Iterator[tuple[Any, ...]]:
        columns = ("pk", "entity", "key", "reviewer", "rating", "written_at", "year", "status")
        values = reviews.values_list(*columns, "user", SHOWN_AUTHOR, "title", "text")
        for pk, entity, key, who, rating, at, year, status, user, *words in values.iterator(5000):
            whole = comparable = fingerprint(rating, *words)
            if not all(given):
                kept = (word if has else "" for word, has in zip(words, given, strict=True))
                comparable = fingerprint(rating, *kept)
            origin = REMOVED if status != "visible" else FROM_SITE if user else IMPORTED
            number = known.number if (known := entities.by_pk.get(entity)) else NO_ENTITY
            yield (
                pk,
                number,
                key,
                who or 0,
                rating,
                microseconds(at),
                year,
                whole,
                comparable,
                origin,
            )

        deleted = DeletedReview.objects.filter(category=category_id).values_list(
            "entity_external_id", "key", "reviewer", "written_at", "fingerprint"
        )
        for external_id, key, who, at, whole in deleted.iterator(5000):
            number = known.number if (known := entities.by_id.get(external_id)) else NO_ENTITY
            yield 0, number, key, who or 0, 0, microseconds(at), 0, whole, 0, REMOVED

    return np.fromiter(records(), dtype=STORED)
