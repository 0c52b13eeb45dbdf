"""Waiting for SQLite's one lock.

Its own wait looks ever more rarely, and would miss the gaps between a job's writes.
"""

import sqlite3
from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from django.db import OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from reviewsite.waiting.room import MOMENT, NoTurn

Result = TypeVar("Result")


class _LastTurn:
    """When any request of this process last got the lock, and on which connection."""

    at = 0.0
    by: BaseDatabaseWrapper | None = None

    @classmethod
    def goes_on(cls) -> bool:
        return cls.by is not None and cls.by.in_atomic_block


def run(statement: Callable[[], Result], seconds: float, patience: float = 0) -> Result:
    """It waits `patience` seconds, if that is longer, while another request has the lock."""
    began = behind_request = monotonic()
    raw = connection.connection
    (usual,) = raw.execute("PRAGMA busy_timeout").fetchone()
    raw.execute(f"PRAGMA busy_timeout = {round(MOMENT * 1000)}")
    try:
        while True:
            try:
                result = statement()
            except OperationalError as error:
                if not is_busy(error):
                    raise
                now, moved = monotonic(), max(began, _LastTurn.at)
                if _LastTurn.goes_on() and now - moved < patience - seconds:
                    behind_request = now
                if now - max(moved, behind_request) >= seconds:
                    raise NoTurn("Another change holds the database.") from None
            else:
                _LastTurn.at, _LastTurn.by = monotonic(), transaction.get_connection()
                return result
    finally:
        raw.execute(f"PRAGMA busy_timeout = {usual}")


def is_busy(error: OperationalError) -> bool:
    return getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
