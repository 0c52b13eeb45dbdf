"""How long a statement may wait for a lock: briefly in a request, and without limit in a job."""

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from django.db import OperationalError, connection, transaction

from reviewsite.waiting import postgresql, sqlite
from reviewsite.waiting.room import GRACE, MOMENT, PATIENCE, NoTurn, room

Result = TypeVar("Result")

_WRITES = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b")
_LOCKS_ROWS = re.compile(r" FOR (NO KEY |KEY )?(UPDATE|SHARE)\b")

_writer: ContextVar["Writer | None"] = ContextVar("writer", default=None)
_line: ContextVar[Hashable] = ContextVar("line", default=None)
_at_most: ContextVar[float | None] = ContextVar("at_most", default=None)


class Writer:
    """One request, as the database's locks see it."""

    def __init__(self) -> None:
        self.has_saved = self.was_refused = False
        self.refunds: list[Callable[[], object]] = []

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        """Django's hook around every statement."""
        writes = _WRITES.match(sql)
        if not (writes or _locks(sql)):
            return execute(sql, *rest)
        named = _line.get()
        result = self.run(partial(execute, sql, *rest), line=named or sql, may_repeat=bool(named))
        if writes and not self.has_saved and _at_most.get() is None:  # Not a page's own note.
            transaction.on_commit(partial(setattr, self, "has_saved", True))
        return result

    def run(
        self, statement: Callable[[], Result], *, line: Hashable, may_repeat: bool = False
    ) -> Result:
        on_sqlite = connection.vendor == "sqlite"
        if on_sqlite and connection.in_atomic_block:  # It has the whole database already.
            return statement()
        if (seconds := _at_most.get()) is not None:
            return (sqlite.run if on_sqlite else postgresql.run_once)(statement, seconds)
        line = "database" if on_sqlite else line
        try:
            with room.waiting(line, is_half_done=self.has_saved) as wait:
                seconds = MOMENT if self.was_refused else wait
                # The grace is short for fear of a long change. A crowd is none, however slow.
                patience = PATIENCE if seconds == GRACE else 0
                if on_sqlite:
                    return sqlite.run(statement, seconds, patience)
                if patience and may_repeat:
                    return postgresql.run_in_crowd(statement, seconds, patience)
                return postgresql.run(statement, seconds)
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
                if not sqlite.is_busy(error) or connection.connection.in_transaction:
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
    """Say which lock the block waits for. Otherwise, statements that read alike are one line.

    A statement in the block may be sent again if it got no turn.
    """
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


@contextmanager
def _setting(variable: ContextVar[Any], value: object) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
