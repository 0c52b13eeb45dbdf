"""Statements that run so often that planning them anew would be most of their time."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection


def run_prepared(
    statement: str, parameters: Sequence[Any] | Mapping[str, Any]
) -> tuple[Any, ...] | None:
    """Run it, and return its first row if it has one.

    Django's cursors never prepare on PostgreSQL, and psycopg's own do. SQLite's always do.
    """
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            from psycopg import Cursor  # Slow to import, and an embedded site does without.

            cursor.cursor = Cursor(connection.connection)
        cursor.execute(statement, parameters)
        return cursor.fetchone() if cursor.description else None
