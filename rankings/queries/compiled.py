"""For the few queries that run so often that building them would be most of their time."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import connection
from django.db.models import QuerySet

Rows = QuerySet[Any, Any]


def compiled_once(build: Callable[..., Rows]) -> Callable[..., tuple[Any, ...] | None]:
    """Make a function that builds a query return its first row, as the database gives it.

    The function's arguments must be the query's only parameters, in their order.
    """
    statement = ""

    @wraps(build)
    def read(*arguments: int | str) -> Any:
        nonlocal statement
        statement = statement or build(*arguments).query.sql_with_params()[0]
        with connection.cursor() as cursor:
            cursor.execute(statement, arguments)
            return cursor.fetchone()

    return read
