"""Another connection, as a second person or a job has."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from threading import Event

from django.db import connection, transaction

from tests.processes.running import wait_for


@contextmanager
def elsewhere(work):
    """Begin `work` in a thread of its own, and give its future. The block's end waits for it."""

    def run():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(run)
        yield future
    future.result()


@contextmanager
def uncommitted(work, waits=nullcontext):
    """Do `work` in another's transaction, which keeps its locks until the block ends."""
    done, may_commit = Event(), Event()

    def hold():
        with waits(), transaction.atomic():
            try:
                work()
            finally:
                done.set()
            may_commit.wait()

    with elsewhere(hold):
        try:
            done.wait()
            yield
        finally:
            may_commit.set()


def wait_for_a_waiter():
    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
                " AND wait_event_type = 'Lock' AND query_start < now() - interval '0.25 s'"
            )
            return cursor.fetchone()

    wait_for(is_waiting, "someone to wait for a lock")
