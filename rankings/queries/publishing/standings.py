"""The rows of editions, as the public reads them.

A star ranking's rows are `Standing`s, and a list's are `ListStanding`s.
"""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from rankings.models import Edition, ListStanding, Standing


def standings_of(edition: Edition) -> QuerySet[Any]:
    """An edition's rows in order, with their entities."""
    return edition.rows.select_related("entity").defer("entity__description").order_by("position")


def _rows_of(editions: Iterable[Edition], **conditions: object) -> list[QuerySet[Any]]:
    """A query for each kind of row that they have."""
    ids: dict[type[Standing | ListStanding], list[int]] = {}
    for edition in editions:
        ids.setdefault(ListStanding if edition.ranked_list_id else Standing, []).append(edition.pk)
    return [model.objects.filter(edition__in=pks, **conditions) for model, pks in ids.items()]
