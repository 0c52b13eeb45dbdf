"""Long work that leaves SQLite's one write lock free most of the time."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from reviewsite.waiting.room import MOMENT


def would_stop_all_writers() -> bool:
    """Whether a transaction would, and the caller can do without one."""
    return connection.vendor == "sqlite" and not connection.in_atomic_block


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it is at one moment, without a lock. Write nothing in this block.

    Inside a transaction, the caller's own locks keep still what it reads.
    """
    if not would_stop_all_writers():
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
    try:
        yield
    finally:
        connection.connection.rollback()


@contextmanager
def short_write() -> Iterator[None]:
    """One of many transactions in a row. It leaves time for a waiting request to find a gap."""
    time.sleep(2 * MOMENT)
    with transaction.atomic():
        yield
