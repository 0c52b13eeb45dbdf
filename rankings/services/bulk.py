"""Inserting many rows, by each database's fastest means."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from django.db import connection
from django.db.models import Model

_SQLITE_ROWS = 200


def update_statistics(*tables: str) -> None:
    """So that PostgreSQL's query plans fit the new sizes of these tables, or else of all."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(tables)}")


def insert_numbers(model: type[Model], columns: Mapping[str, Sequence[object]]) -> None:
    """Insert columns that are mostly numbers. PostgreSQL takes them in binary, unprinted."""
    fields = model._meta.concrete_fields
    types = {field.column: str(field.db_type(connection)).partition("(")[0] for field in fields}
    rows = zip(*columns.values(), strict=True)
    insert_rows(model._meta.db_table, list(columns), rows, types=[types[name] for name in columns])


def insert_rows(
    table: str,
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
    *,
    types: Sequence[str | None] = (),
) -> None:
    """Stream `rows` into `table`. Their values must be ready for the database."""
    quote = connection.ops.quote_name
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            form = "BINARY" if types else "TEXT"
            with cursor.copy(f"COPY {target} FROM STDIN (FORMAT {form})") as copy:
                if types:
                    copy.set_types(types)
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
