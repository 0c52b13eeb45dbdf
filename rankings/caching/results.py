"""The one way to cache: declare a function `@cached`, with what its result depends on."""

import time
from collections.abc import Callable, Hashable
from functools import lru_cache, partial, wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar
from urllib.parse import quote

from django.core.cache import cache
from django.db.models import Model

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_forgetters: list[Callable[[], None]] = []


def cached(
    *,
    depends_on: Callable[..., object] = lambda *which: None,
    most: int = 1,
    seconds: float = 3600,
    shared: bool = False,
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Keep a function's results, in room that no other function can take.

    Its positional arguments say which result is meant, and one result is kept for each. It is
    made again when a keyword argument differs, when `depends_on(*positional arguments)` returns
    something new, or after `seconds`.

    Each process keeps the `most` results that it used last. Every caller gets the same object,
    and must not change it. With `shared` they are in Django's cache instead, for all processes.
    """

    def decorate(make: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        slot_for, finding = lru_cache(most)(lambda key: _Slot()), Lock()

        @wraps(make)
        def recall(*which: Arguments.args, **inputs: Arguments.kwargs) -> Result:
            # The stamp is read first, so that an old result is never kept under a new stamp.
            key, stamp = _key_of(which), (depends_on(*which), inputs)
            work = partial(make, *which, **inputs)
            if shared:
                name = f"{make.__module__}.{make.__name__}:{quote(repr(key))}"
                return _recall_shared(name, stamp, work, seconds)
            with finding:
                slot = slot_for(key)
            return slot.recall(stamp, work, seconds)

        _forgetters.append(slot_for.cache_clear)
        return recall

    return decorate


def forget_in_this_process() -> None:
    for forget in _forgetters:
        forget()


def forget_everything() -> None:
    """Django's cache is emptied too, with the counts of sign-in attempts that it holds."""
    forget_in_this_process()
    cache.clear()


class _Slot:
    """The place of one result. Threads that want it wait for the one that is making it."""

    def __init__(self) -> None:
        self.lock, self.expires = Lock(), 0.0
        self.stamp: object = None
        self.result: Any = None

    def recall(self, stamp: object, work: Callable[[], Result], seconds: float) -> Result:
        with self.lock:
            if self.stamp != stamp or self.expires <= time.time():
                self.stamp = self.result = None  # Frees the old one, which may be large.
                self.result = work()
                self.stamp, self.expires = stamp, time.time() + seconds
            result: Result = self.result
            return result


def _recall_shared(name: str, stamp: object, work: Callable[[], Result], seconds: float) -> Result:
    kept: tuple[object, Result] | None = cache.get(name)
    if kept is None or kept[0] != stamp:
        kept = (stamp, work())
        cache.set(name, kept, seconds)
    return kept[1]


def _key_of(argument: Any) -> Hashable:
    """A model counts by its id, and an object with a `cache_key` by that. Neither is kept."""
    if isinstance(argument, dict):
        return _key_of(list(argument.items()))
    if isinstance(argument, tuple | list):
        return tuple(map(_key_of, argument))
    key: Hashable = getattr(argument, "cache_key", argument)
    return argument.pk if isinstance(argument, Model) else key
