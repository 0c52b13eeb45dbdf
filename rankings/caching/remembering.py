"""Keeping a slow result for as long as what it follows from stays the same."""

from collections.abc import Callable
from typing import TypeVar

from django.core.cache import cache

Result = TypeVar("Result")

_KEEP_SECONDS = 3600


def remember(key: str, inputs: object, work: Callable[[], Result]) -> Result:
    """Only the latest result is kept under `key`, so a stream of reviews cannot fill the cache."""
    kept: tuple[object, Result] | None = cache.get(key)
    if kept is None or kept[0] != inputs:
        kept = (inputs, work())
        cache.set(key, kept, _KEEP_SECONDS)
    return kept[1]
