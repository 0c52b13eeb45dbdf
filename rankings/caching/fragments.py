"""Each process's own memory of what it has worked out or rendered."""

from collections.abc import Callable
from hashlib import blake2b
from typing import TypeVar

from django.core.cache import BaseCache, caches
from django.utils.translation import get_language

T = TypeVar("T")
_SECONDS = 3600


def fragments() -> BaseCache:
    return caches["template_fragments"]


def remembered(key: object, make: Callable[[], T]) -> T:
    """What `make` returns. Nothing is ever invalidated, so `key` must hold all it depends on."""
    name = digest((get_language(), key))
    cache = fragments()
    value: T | None = cache.get(name)
    if value is None:
        value = make()
        cache.set(name, value, _SECONDS)
    return value


def digest(value: object) -> str:
    return blake2b(repr(value).encode(), digest_size=16).hexdigest()
