"""How long a statement may wait for a lock: briefly in a request, and without limit in a job."""

import re
import sqlite3
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from django.db import OperationalError, connection, transaction

from reviewsite.waiting.room import MOMENT, NoTurn, room

Result = TypeVar("Result")

_WRITES = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b")
_LOCKS_ROWS = re.compile(r" FOR (NO KEY |KEY )?(UPDATE|SHARE)\b")
_LOCK_NOT_AVAILABLE = "55P03"

_writer: ContextVar["Writer | None"] = ContextVar("writer", default=None)
_line: ContextVar[Hashable] = ContextVar("line", default=None)
_at_most: ContextVar[float | None] = ContextVar("at_most", default=None)


class Writer:
    """One request, as the database's locks see it."""

    last_served = 0.0  # When any request of this process last got SQLite's one lock.

    def __init__(self) -> None:
        self.has_saved = self.was_refused = False
        self.refunds: list[Callable[[], object]] = []

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        """Django's hook around every statement."""
        writes = _WRITES.match(sql)
        if not (writes or _locks(sql)):
            return execute(sql, *rest)
        result = self.run(partial(execute, sql, *rest), line=_line.get() or sql)
        if writes and not self.has_saved and _at_most.get() is None:  # Not a page's own note.
            transaction.on_commit(partial(setattr, self, "has_saved", True))
        return result

    def run(self, statement: Callable[[], Result], *, line: Hashable) -> Result:
        if connection.vendor == "postgresql":
            run = _on_postgresql
        elif connection.in_atomic_block:  # It has the whole database already.
            return statement()
        else:
            run, line = _on_sqlite, "database"
        if (seconds := _at_most.get()) is not None:
            result = run(statement, seconds)
            if run is _on_postgresql and connection.in_atomic_block:
                connection.connection.execute("SET LOCAL lock_timeout = DEFAULT")  # As for a job.
            return result
        try:
            with room.waiting(line, is_half_done=self.has_saved) as seconds:
                return run(statement, MOMENT if self.was_refused else seconds)
        except NoTurn:
            self.was_refused = True
            raise


def _locks(sql: str) -> bool:
    # One pattern for all three takes longer over a wide SELECT than SQLite takes to answer it.
    if sql.startswith("BEGIN IMMEDIATE") or "pg_advisory_lock" in sql:
        return True
    return bool(_LOCKS_ROWS.search(sql))


@contextmanager
def limited_waits() -> Iterator[Writer]:
    """In this block, a write that gets no turn raises `NoTurn`."""
    writer = Writer()
    with _setting(_writer, writer), connection.execute_wrapper(writer):
        yield writer


@contextmanager
def unlimited_waits() -> Iterator[None]:
    """In this block, a write outlasts any other change, on SQLite as it does on PostgreSQL."""

    def insist(execute: Callable[..., Any], *statement: Any) -> Any:
        while True:
            try:
                return execute(*statement)
            except OperationalError as error:
                if not _is_busy(error) or connection.connection.in_transaction:
                    raise

    with connection.execute_wrapper(insist):
        yield


@contextmanager
def waiting_at_most(seconds: float) -> Iterator[None]:
    """For a caller that catches `NoTurn` itself, in a request or not. It takes no place."""
    with nullcontext() if _writer.get() else limited_waits(), _setting(_at_most, seconds):
        yield


@contextmanager
def unless_busy() -> Iterator[None]:
    """For a page's own small write, which a later visit can make as well."""
    with suppress(NoTurn), waiting_at_most(MOMENT):
        yield


def in_line(*name: Hashable) -> AbstractContextManager[None]:
    """Say which lock the block waits for. Otherwise, statements that read alike are one line."""
    return _setting(_line, name)


def was_refused() -> bool:
    writer = _writer.get()
    return bool(writer and writer.was_refused)


def has_saved() -> bool:
    """Whether the request has committed a write, which no later failure takes back."""
    writer = _writer.get()
    return bool(writer and writer.has_saved)


def if_refused(refund: Callable[[], object]) -> None:
    """Have this called if the request ends without having had its turn."""
    if writer := _writer.get():
        writer.refunds.append(refund)


def commit_in_turn(commit: Callable[[], None]) -> None:
    """PostgreSQL checks foreign keys at the commit, and waits for the rows that they point at."""
    if writer := _writer.get():
        writer.run(commit, line="commit")
    else:
        commit()


def _on_postgresql(statement: Callable[[], Result], seconds: float) -> Result:
    """The server starts the time anew whenever the lock changes hands."""
    seconds /= 2  # It times two waits apart: to be next for a row, and then for its holder.
    is_alone = connection.get_autocommit()
    with connection.wrap_database_errors:
        limit = f"{'' if is_alone else 'LOCAL'} lock_timeout = {round(seconds * 1000)}"
        connection.connection.execute(f"SET {limit}")
    try:
        return statement()
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            raise NoTurn("Another change holds the lock.") from None
        raise
    finally:
        if is_alone and not connection.connection.closed:
            with connection.wrap_database_errors:
                connection.connection.execute("RESET lock_timeout")


def _on_sqlite(statement: Callable[[], Result], seconds: float) -> Result:
    """SQLite's own wait looks ever more rarely, and would miss the gaps between a job's writes."""
    began, raw = monotonic(), connection.connection
    (usual,) = raw.execute("PRAGMA busy_timeout").fetchone()
    raw.execute(f"PRAGMA busy_timeout = {round(MOMENT * 1000)}")
    try:
        while True:
            try:
                result = statement()
            except OperationalError as error:
                if not _is_busy(error):
                    raise
                if monotonic() - max(began, Writer.last_served) >= seconds:
                    raise NoTurn("Another change holds the database.") from None
            else:
                Writer.last_served = monotonic()
                return result
    finally:
        raw.execute(f"PRAGMA busy_timeout = {usual}")


def _is_busy(error: OperationalError) -> bool:
    return getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


@contextmanager
def _setting(variable: ContextVar[Any], value: object) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
