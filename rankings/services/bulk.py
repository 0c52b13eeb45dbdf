"""Inserting and reading many rows, by each database's fastest means."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain, islice
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import Expression, F, Model, QuerySet, Value
from django.db.models.functions import Cast

_MANY_ROWS = 5000
_SQLITE_CACHE_KB = 64_000
_SQLITE_MAPPED_BYTES = 2**30
_SQLITE_ROWS = 200


def update_statistics(*tables: str) -> None:
    """So that PostgreSQL's query plans fit the new sizes of these tables, or else of all."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(tables)}")


@contextmanager
def bulk_writing(count: int = _MANY_ROWS) -> Iterator[None]:
    """Suit the database to a write of `count` rows, or else of many."""
    if count < _MANY_ROWS:
        yield
    elif connection.vendor == "postgresql":
        yield
        names = ("entity", "review", "tally", "factvalue", "answer", "answertally")
        update_statistics(*(f"rankings_{name}" for name in names))
    else:
        with _pragma("cache_size", -_SQLITE_CACHE_KB):
            yield


def bulk_reading() -> AbstractContextManager[None]:
    """Suit the database to a long join. SQLite then maps its file, and does not copy each page."""
    is_sqlite = connection.vendor == "sqlite"
    return _pragma("mmap_size", _SQLITE_MAPPED_BYTES) if is_sqlite else nullcontext()


@contextmanager
def _pragma(name: str, value: int) -> Iterator[None]:
    with connection.cursor() as cursor:
        (usual,) = cursor.execute(f"PRAGMA {name}").fetchone() or (0,)  # In memory, none is mapped.
        cursor.execute(f"PRAGMA {name} = {value}")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA {name} = {usual}")


def insert_numbers(model: type[Model], columns: Mapping[str, Sequence[object]]) -> None:
    """Insert columns that are mostly numbers. PostgreSQL takes them in binary, unprinted."""
    fields = model._meta.concrete_fields
    types = {field.column: str(field.db_type(connection)).partition("(")[0] for field in fields}
    rows = zip(*columns.values(), strict=True)
    insert_rows(model._meta.db_table, list(columns), rows, types=[types[name] for name in columns])


def insert_selected(model: type[Model], rows: QuerySet[Any], **given: object) -> int:
    """Insert one for each of `rows`, without reading them. Returns how many.

    A field is given as an expression on `rows` or as a plain value, or else has its default.
    """
    selected: dict[str, Any] = {}
    for field in model._meta.concrete_fields:
        if not field.primary_key:
            value = given.get(field.name, given.get(field.attname, field.get_default()))
            is_plain = not isinstance(value, F | Expression)
            plain = Cast(Value(None), field) if value is None else Value(value, field)
            selected[field.column] = plain if is_plain else value
    query = rows.values_list(*selected.values()).query
    try:
        select, parameters = query.sql_with_params()
    except EmptyResultSet:
        return 0
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {_target(model._meta.db_table, selected)} {select}", parameters
        )
        return int(cursor.rowcount)


def insert_rows(
    table: str,
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
    *,
    types: Sequence[str | None] = (),
) -> None:
    """Stream `rows` into `table`. Their values must be ready for the database."""
    target = _target(table, columns)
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


def _target(table: str, columns: Iterable[str]) -> str:
    quote = connection.ops.quote_name
    return f"{quote(table)} ({', '.join(map(quote, columns))})"
