"""For queries that run so often that building them would be most of their time."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import (  # type: ignore[attr-defined]
    FlatValuesListIterable,
    ModelIterable,
    get_related_populators,
)

Rows = QuerySet[Any, Any]
Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_MOST_FORMS = 200
_LARGEST = 2**63 - 1  # No row has a larger id, and SQLite refuses to look for one.
_PLAIN = re.compile("[a-z_]*")
_PLACE = "\0"  # Marks where an argument goes. No SQL holds this.


class compiled_once(Generic[Arguments, Row]):  # noqa: N801
    """Turn a function that builds a query into one that returns its rows, as a list.

    Positional arguments are the query's parameters: numbers, text, moments, models, or collections
    of these for `__in`. The function is given stand-ins for them, which it may only put in the
    query. An empty collection finds no rows. Keyword arguments choose among forms of the query:
    the function runs once for each set of them. Whatever else it uses, such as the time, stays as
    it was then.

    Rows are models, with their `select_related` and annotations, or as `values_list` gives them.
    """

    def __init__(self, build: Callable[Arguments, QuerySet[Any, Row]]) -> None:
        self._build: Callable[..., Rows] = build
        self._statement: Callable[..., _Statement] = lru_cache(_MOST_FORMS)(self._compile)

    def __call__(self, *values: Arguments.args, **form: Arguments.kwargs) -> list[Row]:
        return self._read(values, form)

    def sliced(
        self, rows: slice, /, *values: Arguments.args, **form: Arguments.kwargs
    ) -> list[Row]:
        return self._read(values, form, rows)

    def first(self, *values: Arguments.args, **form: Arguments.kwargs) -> Row | None:
        return next(iter(self.sliced(slice(1), *values, **form)), None)

    def _read(
        self, values: Sequence[Any], form: dict[str, Any], rows: slice | None = None
    ) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        statement = self._statement(connection.vendor, len(values), **form)
        return statement.read(connection, values, rows)

    def _compile(self, _vendor: str, parameters: int, /, **form: Any) -> "_Statement":
        """The vendor is part of the key, since each has its own SQL and converters."""
        return _Statement(self._build(*map(_StandIn, range(parameters)), **form))


@dataclass(frozen=True)
class _Argument:
    position: int


class _StandIn(Expression):
    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [_Argument(self.position)]


class _Statement:
    def __init__(self, query: Rows) -> None:
        compiler = query.query.get_compiler(DEFAULT_DB_ALIAS, elide_empty=False)
        sql, parameters = compiler.as_sql()
        written = tuple(map(_written, parameters))
        self.parameters = [each for each in parameters if _written(each) == _PLACE]
        # Django's own "%%" must reach the driver as it is.
        self.pieces = (sql.replace("%%", "%%%%") % written).split(_PLACE)
        self.width = compiler.col_count
        columns = [column for column, *_ in compiler.select[: self.width]]
        self.converters = compiler.get_converters(columns)
        self.apply_converters = compiler.apply_converters
        self.make = _row_maker(query, compiler)

    def read(self, connection: Any, values: Sequence[Any], rows: slice | None) -> list[Any]:
        sql, parameters = self.pieces[0], []
        for parameter, piece in zip(self.parameters, self.pieces[1:], strict=True):
            if isinstance(parameter, _Argument):
                given = _for_database(values[parameter.position], connection)
            else:
                given = [parameter]
            if not given:
                return []
            sql += ", ".join(["%s"] * len(given)) + piece
            parameters += given
        if rows:
            if (rows.start or 0) >= rows.stop:
                return []
            sql += " " + connection.ops.limit_offset_sql(rows.start, rows.stop)
        with getattr(connection, "preparing_cursor", connection.cursor)() as cursor:
            cursor.execute(sql, parameters)
            found = cursor.fetchall()
        if self.converters:
            found = self.apply_converters(found, self.converters)
        return [self.make(row[: self.width]) for row in found]


def _written(parameter: object) -> str:
    """A plain constant stands in the SQL, so that a plan that is kept can rest on it."""
    if isinstance(parameter, int):
        return str(parameter) if isinstance(parameter, bool) else f"({parameter:d})"
    if isinstance(parameter, str) and _PLAIN.fullmatch(parameter):
        return "'" + parameter + "'"
    return _PLACE


def _for_database(value: Any, connection: Any) -> list[Any]:
    several = not isinstance(value, Model | str) and isinstance(value, Collection)
    return [_adapted(each, connection) for each in (value if several else [value])]


def _adapted(value: Any, connection: Any) -> Any:
    if type(value) is int:
        return value if abs(value) < _LARGEST else None
    if isinstance(value, Model):
        return value.pk
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return str(value) if isinstance(value, str) else value


def _row_maker(query: Rows, compiler: Any) -> Callable[[Sequence[Any]], Any]:
    """What Django's own iterators do with a row, less their preparation."""
    if query._iterable_class is FlatValuesListIterable:
        return lambda row: row[0]
    if query._iterable_class is not ModelIterable:
        return tuple
    columns = compiler.klass_info["select_fields"]
    own = slice(columns[0], columns[-1] + 1)
    names = [column.target.attname for column, *_ in compiler.select[own]]
    related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def make(row: Sequence[Any]) -> Any:
        # As unpickling does. `__init__` would only set each field, in five times the time.
        made, state = object.__new__(query.model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        vars(made).update(zip(names, row[own], strict=True), _state=state)
        for each in related:
            each.populate(row, made)
        for name, column in compiler.annotation_col_map.items():
            setattr(made, name, row[column])
        return made

    return make
