"""Waiting for a lock on PostgreSQL, which starts the time anew whenever the lock changes hands."""

from collections.abc import Callable
from math import ceil
from typing import Any, TypeVar

from django.db import OperationalError, connection, transaction

from reviewsite.waiting.room import NoTurn

Result = TypeVar("Result")

_LOCK_NOT_AVAILABLE = "55P03"
_WAITS = 2  # The server times these apart: to be next for a row, and then for its holder.
_REQUEST = "'reviewsite request'"  # Its transaction's `application_name`, which all can see.
_WAITS_FOR_NO_REQUEST = f"""
    SELECT FROM pg_stat_activity AS waiter
    JOIN pg_stat_activity AS holder ON holder.pid = ANY(pg_blocking_pids(waiter.pid))
    WHERE waiter.datname = current_database() AND waiter.wait_event = 'transactionid'
        AND holder.application_name <> {_REQUEST}
"""


def run(statement: Callable[[], Result], seconds: float) -> Result:
    is_alone = connection.get_autocommit()
    limit = f"lock_timeout = {round(seconds / _WAITS * 1000)}"
    if is_alone:
        _ask(f"SET {limit}")
    else:
        _ask(f"SET LOCAL {limit}; SET LOCAL application_name = {_REQUEST}")
    try:
        return statement()
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            raise NoTurn("Another change holds the lock.") from None
        raise
    finally:
        if is_alone and not connection.connection.closed:
            _ask("RESET lock_timeout")


def run_once(statement: Callable[[], Result], seconds: float) -> Result:
    """The rest of the transaction is left as it was, since it may be a job's."""
    result = run(statement, seconds)
    if connection.in_atomic_block:
        _ask("SET LOCAL lock_timeout = DEFAULT; SET LOCAL application_name = DEFAULT")
    return result


def run_in_crowd(statement: Callable[[], Result], seconds: float, patience: float) -> Result:
    """Begin again, for up to `patience` seconds, while only other requests are in the way."""
    for _ in range(ceil(patience / seconds * _WAITS) - 1):
        try:
            with transaction.atomic():
                return run(statement, seconds)
        except NoTurn:
            if _is_a_job_in_the_way():
                raise
    return run(statement, seconds)


def _is_a_job_in_the_way() -> bool:
    """Or a command, or another program. Whoever has a place is still waiting, and shows who."""
    _ask("SELECT pg_stat_clear_snapshot()")  # Or a transaction would see the same every time.
    return _ask(_WAITS_FOR_NO_REQUEST).fetchone() is not None


def _ask(sql: str) -> Any:
    """Past Django's hooks."""
    with connection.wrap_database_errors:
        return connection.connection.execute(sql)
