"""Reading a long result a little at a time, in about half of the ORM's time."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import QuerySet

_ROWS_AT_ONCE = 2000


def plain_rows(values: QuerySet[Any, Any]) -> Iterator[tuple[Any, ...]]:
    """The rows of a `values_list`, as the driver gives them. Django converts nothing."""
    return chain.from_iterable(_batches(values))


def _batches(values: QuerySet[Any, Any]) -> Iterator[list[tuple[Any, ...]]]:
    try:
        query = values.query.sql_with_params()
    except EmptyResultSet:
        return
    with connection.chunked_cursor() as cursor:
        if connection.vendor == "postgresql":
            # So that no number is printed and parsed again. Django passes no option to the driver.
            cursor.cursor.execute = partial(cursor.cursor.execute, binary=True)
        cursor.execute(*query)
        while batch := cursor.fetchmany(_ROWS_AT_ONCE):
            yield batch
