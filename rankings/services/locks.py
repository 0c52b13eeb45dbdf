"""Named locks that outlast a transaction and die with their process.

So work is in progress exactly while its lock is held: a killed process leaves nothing to clean up,
and no time-out has to be guessed.
"""

import hashlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from filelock import FileLock, Timeout

from rankings.models import Category
from reviewsite.waiting.writes import in_line


class Busy(Exception):
    """Someone else holds the lock."""


def hold_lock(name: str, *, wait: bool = True) -> AbstractContextManager[None]:
    """Hold the lock while the block runs. Without `wait`, raise `Busy` rather than queue for it."""
    lock = _advisory_lock if connection.vendor == "postgresql" else _file_lock
    return lock(name, wait)


def is_held(name: str) -> bool:
    try:
        with hold_lock(name, wait=False):
            return False
    except Busy:
        return True


def import_lock_name(slug: str) -> str:
    """An import holds this from start to end, and nothing is published meanwhile."""
    return f"import-{slug}"


def lock_category(category: Category) -> None:
    """Until the transaction ends, be the only one to write its methodologies, editions or entities.

    Reviews are not held up. Take this before `begin_change`, never after.
    The category's calendar is read anew, since it may have changed during the wait.
    """
    locked = Category.objects.select_for_update(no_key=True).filter(pk=category.pk)
    with in_line(Category, category.pk):
        calendar = locked.values_list("year_starts", "year_start_changed_at").get()
    category.year_starts, category.year_start_changed_at = calendar


@contextmanager
def _advisory_lock(name: str, wait: bool) -> Iterator[None]:
    key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_{'' if wait else 'try_'}advisory_lock(%s)", [key])
        if cursor.fetchone()[0] is False:
            raise Busy(name)
    try:
        yield
    finally:
        # A broken connection has let go of the lock already.
        with suppress(DatabaseError, InterfaceError), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [key])


@contextmanager
def _file_lock(name: str, wait: bool) -> Iterator[None]:
    lock = FileLock(settings.DATA_DIR / "locks" / name)
    try:
        held = lock.acquire(blocking=wait)
    except Timeout:
        raise Busy(name) from None
    with held:
        yield
