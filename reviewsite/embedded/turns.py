"""Pages are made one after another, in the order in which they were asked for.

Python runs one thread at a time, and SQLite hands over to another at every row. Pages that are
made side by side therefore all take longer, and none is ready sooner.
"""

from collections.abc import Iterable
from threading import Event, Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

LONGEST_WAIT = 0.1  # Seconds. After that a page is made beside the slow one.


class InTurns:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._lock, self._last = Lock(), Event()
        self._last.set()

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET":  # A writer may have to wait for the database.
            return self._application(environ, start)
        is_done = Event()
        with self._lock:
            before, self._last = self._last, is_done
        try:
            before.wait(LONGEST_WAIT)
            return self._application(environ, start)
        finally:
            is_done.set()
