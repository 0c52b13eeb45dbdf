"""Locking rows of several categories, without holding any of them during a long wait for another.

Callers are in a transaction, and have locked nothing yet. On SQLite that is lock enough.
"""

from collections.abc import Iterable
from typing import Any

from django.db import connection, transaction
from django.db.models import Model, QuerySet

from reviewsite.accounts.models import User
from reviewsite.waiting.room import NoTurn
from reviewsite.waiting.writes import in_line, waiting_at_most

_BRIEFLY = 0.2  # Seconds. Far less than the second after which PostgreSQL looks for a deadlock.


class _Held(Exception):
    """Its arguments are the model and id of a row that someone is keeping."""


def lock_together(*wanted: QuerySet[Any]) -> None:
    """Lock all of these rows. Each query is read once the rows of those before it are locked.

    If one is kept for long, let go of the others, wait for that one, and begin again.
    """
    awaited: tuple[Any, ...] = ()
    while connection.features.has_select_for_update:
        try:
            with transaction.atomic():  # Going back to a savepoint frees the rows locked since.
                if awaited:
                    _wait_for(*awaited)
                for rows in wanted:
                    _lock_briefly(rows.order_by())
            return
        except _Held as held:
            awaited = held.args


def _lock_briefly(rows: QuerySet[Any]) -> None:
    locked = set(_locking(rows, skip_locked=True))
    while missing := set(rows.values_list("pk", flat=True)) - locked:
        pk = min(missing)
        try:
            with waiting_at_most(_BRIEFLY):
                _wait_for(rows.model, pk)
        except NoTurn:
            raise _Held(rows.model, pk) from None
        locked.add(pk)


def _wait_for(model: type[Model], pk: int) -> None:
    with in_line(model, pk):
        list(_locking(model._default_manager.filter(pk=pk)))


def _locking(rows: QuerySet[Any], *, skip_locked: bool = False) -> Iterable[int]:
    """An account is locked whole, which also holds off new rows that point at it."""
    locking = rows.select_for_update(no_key=rows.model is not User, skip_locked=skip_locked)
    return locking.values_list("pk", flat=True)
