"""Writing reviews in bulk, with their tallies. Callers are in a transaction."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import Max

from rankings.models import Import, Review
from rankings.models.review import ReviewQuerySet
from rankings.scoring.stars import Ints
from rankings.services.bulk import insert_rows
from rankings.services.file_fields import WORDS
from rankings.services.imports.reviews.rows import NUMBERS
from rankings.services.reviews.tallies import count_reviews, recounting
from rankings.services.write_lock import begin_change

COLUMNS = [*NUMBERS, *WORDS]
_CHANGEABLE = [column for column in COLUMNS if column != "key"]


def insert_reviews(record: Import, rows: Iterable[tuple[Any, ...]]) -> ReviewQuerySet:
    """Insert rows of an entity's primary key and `COLUMNS`. `count_added` must follow."""
    columns = ("entity_id", *COLUMNS)
    constants = {"imported_by_id": record.pk} | {
        field.attname: field.get_db_prep_save(field.get_default(), connection)
        for field in Review._meta.concrete_fields
        if not (field.null or field.primary_key or field.attname in columns)
    }
    tail = tuple(constants.values())
    last_pk = Review.objects.aggregate(last=Max("pk"))["last"] or 0
    insert_rows(Review._meta.db_table, [*columns, *constants], (row + tail for row in rows))
    return Review.objects.filter(pk__gt=last_pk, imported_by=record)


def in_order_of_insertion(added: ReviewQuerySet) -> Ints:
    return np.fromiter(added.order_by("pk").values_list("pk", flat=True).iterator(), dtype=np.int64)


def count_added(record: Import, added: ReviewQuerySet, *, changes_entities: bool) -> None:
    """Begin the category's change.

    That takes a lock. It comes after the inserts, so on PostgreSQL visitors need not wait for them.
    """
    if connection.vendor == "postgresql":
        connection.check_constraints()  # Left to the commit, this would run under the lock.
    begin_change(record.category_id, entities=changes_entities)
    count_reviews(added)


def update_reviews(record: Import, rows: Iterable[tuple[Any, ...]], *, leave: list[str]) -> None:
    """Apply rows of a review's primary key and `COLUMNS`, but for the columns to `leave`.

    What they replace is kept for an undo.
    """
    changeable = ", ".join(_CHANGEABLE)
    with connection.cursor() as cursor:
        cursor.execute(
            f"CREATE TEMPORARY TABLE incoming AS SELECT id AS review_id, {', '.join(COLUMNS)} "
            "FROM rankings_review WHERE FALSE"
        )
        insert_rows("incoming", ["review_id", *COLUMNS], rows)
        cursor.execute(
            f"INSERT INTO rankings_reviewchange (source_id, review_id, {changeable}) "
            f"SELECT %s, id, {changeable} FROM rankings_review "
            "WHERE id IN (SELECT review_id FROM incoming)",
            [record.pk],
        )
        _overwrite(record, [c for c in _CHANGEABLE if c not in leave], source="incoming")
        cursor.execute("DROP TABLE incoming")


def revert_updates(record: Import) -> None:
    """Put back what the import's updates replaced."""
    source = f"(SELECT * FROM rankings_reviewchange WHERE source_id = {record.pk:d})"
    _overwrite(record, _CHANGEABLE, source=source)
    record.review_changes.all().delete()


def _overwrite(record: Import, columns: Sequence[str], *, source: str) -> None:
    assignments = ", ".join(f"{column} = other.{column}" for column in columns)
    changed = Review.objects.filter(pk__in=record.review_changes.values("review"))
    with recounting(changed), connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE rankings_review SET {assignments} FROM {source} AS other "
            "WHERE rankings_review.id = other.review_id"
        )
