"""Storing and deleting an unseen edition a piece at a time, so that reviews are saved in between.

The outcome is as if it had been stored at the moment when it was ranked. Pieces go by entity,
so that each rewrites a few pages of the index of entities, and not nearly all of them.
"""

import numpy as np
from django.db.models import QuerySet

from rankings.models import Category, Edition, Entity
from rankings.services.batches import id_list
from rankings.services.cascade import delete_row
from rankings.services.publishing.list_standings import Columns
from rankings.services.publishing.standings import insert_standings
from rankings.services.short_writes import short_write

PIECE_ROWS = 1000  # About 20 ms of the write lock.


def unseen_editions(category: Category) -> QuerySet[Edition]:
    return Edition._base_manager.filter(category=category, status=Edition.Status.UNSEEN)


def insert_in_pieces(edition: Edition, columns: Columns) -> None:
    """It stops early if the edition is deleted meanwhile, as with its list or category."""
    by_entity = np.argsort(columns["entity_id"])
    for start in range(0, edition.ranked, PIECE_ROWS):
        rows = by_entity[start : start + PIECE_ROWS]
        piece = {name: column[rows] for name, column in columns.items()}
        ids = piece["entity_id"].tolist()
        with short_write():
            if not unseen_editions(edition.category).filter(pk=edition.pk).exists():
                return
            remaining = Entity.objects.filter(pk__in=id_list(ids))
            deleted = set(ids).difference(remaining.values_list("pk", flat=True))
            insert_standings(edition, piece, nameless=deleted)


def delete_in_pieces(edition: Edition) -> None:
    positions = list(edition.rows.order_by("entity_id").values_list("position", flat=True))
    for start in range(0, len(positions), PIECE_ROWS):
        piece = id_list(positions[start : start + PIECE_ROWS])
        with short_write():
            edition.rows.filter(position__in=piece).delete()
    delete_row(edition)
