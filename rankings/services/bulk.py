"""Inserting many rows, by each database's fastest means."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from django.db import connection

_SQLITE_ROWS = 200


def insert_rows(table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Stream `rows` into `table`. Their values must be ready for the database."""
    quote = connection.ops.quote_name
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            # Not `executemany`: it is slower, and Django's keeps every row until the last is in.
            marks, remaining = f"({', '.join('?' * len(columns))})", iter(rows)
            while batch := list(islice(remaining, _SQLITE_ROWS)):
                connection.connection.execute(
                    f"INSERT INTO {target} VALUES {', '.join([marks] * len(batch))}",
                    list(chain.from_iterable(batch)),
                )
