"""A process has fewer places for waiting writers than it has threads, so pages are always served.

Writers that want the same lock are one line. No line can fill all of the places.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from threading import Lock
from time import monotonic

from django.db import OperationalError

# Seconds to wait for any one holder of a lock.
PATIENCE = 3.0  # With a place.
TO_FINISH = 120.0  # With a place, for a request that has saved something already.
GRACE = 0.5  # Without a place, unless the holder is another request.
MOMENT = 0.005  # Without a place, in a line that has stopped moving.


class NoTurn(OperationalError):
    """The lock stayed with someone else, so the statement did nothing."""


class Room:
    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._lock = Lock()
        self._placed: Counter[Hashable] = Counter()
        self._stuck_until: dict[Hashable, float] = {}

    @contextmanager
    def waiting(self, line: Hashable, *, is_half_done: bool = False) -> Iterator[float]:
        """Stand in the line while the block runs. Gives the seconds that it may wait."""
        line = (line, is_half_done)  # Those who have yet to begin must leave the others a place.
        with self._lock:
            has_place = (
                self._placed[line] < self.threads // 2
                and self._placed.total() < self.threads * 3 // 4
            )
            if has_place:
                self._placed[line] += 1
                seconds = TO_FINISH if is_half_done else PATIENCE
            else:
                seconds = MOMENT if monotonic() < self._stuck_until.get(line, 0) else GRACE
        try:
            yield seconds
        except NoTurn:
            if seconds > MOMENT:
                self._note_stuck(line)
            raise
        else:
            with self._lock:  # It moves again, so one slow writer does not turn a crowd away.
                self._stuck_until.pop(line, None)
        finally:
            if has_place:
                with self._lock:
                    self._placed -= Counter([line])

    def _note_stuck(self, line: Hashable) -> None:
        with self._lock:
            now = monotonic()
            others = {each: until for each, until in self._stuck_until.items() if until > now}
            self._stuck_until = others | {line: now + PATIENCE}


room = Room(threads=4)  # Each web server gives it its own number.
