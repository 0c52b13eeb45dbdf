"""The rows of editions, as the public reads them.

A star ranking's rows are `Standing`s, and a list's are `ListStanding`s.
"""

from typing import Any

from django.db.models import QuerySet

from rankings.models import Edition


def standings_of(edition: Edition) -> QuerySet[Any]:
    """An edition's rows in order, with their entities."""
    return edition.rows.select_related("entity").defer("entity__description").order_by("position")
