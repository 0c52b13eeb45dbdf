"""Another connection, as a second person or a job has."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from django.db import connection, transaction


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
def uncommitted(work):
    """Do `work` in another's transaction, which keeps its locks until the block ends."""
    done, may_commit = Event(), Event()

    @transaction.atomic
    def hold():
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
