"""A Redis cache that neither fails nor stalls a page when Redis does."""

import logging
from collections.abc import Callable
from time import monotonic
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

_REST_SECONDS = 10


def _forgiving(method: str) -> Callable[..., Any]:
    def call(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if monotonic() >= ForgivingRedisCache.resting_until:
            try:
                return getattr(RedisCache, method)(self, *args, **kwargs)
            except RedisError as error:
                ForgivingRedisCache.resting_until = monotonic() + _REST_SECONDS
                logger.warning("Caching in memory for %d s. Redis said: %s", _REST_SECONDS, error)
        return getattr(self.stand_in, method)(*args, **kwargs)

    return call


class ForgivingRedisCache(RedisCache):
    """After a failure, the process uses its own memory for a while.

    Sign-in attempts are counted in the cache, so one that only ignored failures would lift their
    limit. Redis never hears of what was deleted meanwhile: put a version in the key instead.
    """

    resting_until = 0.0  # Shared, since each thread has an instance of its own.

    def __init__(self, server: Any, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.stand_in = LocMemCache("redis-stand-in", {"OPTIONS": {"MAX_ENTRIES": 20_000}})

    add = _forgiving("add")
    delete = _forgiving("delete")
    delete_many = _forgiving("delete_many")
    get = _forgiving("get")
    get_many = _forgiving("get_many")
    has_key = _forgiving("has_key")
    incr = _forgiving("incr")
    set = _forgiving("set")
    set_many = _forgiving("set_many")
    touch = _forgiving("touch")

    def clear(self) -> None:
        """Delete this cache's keys. Django's own flushes the database, with the queue in it."""
        self.stand_in.clear()
        client = self._cache.get_client(write=True)
        for key in client.scan_iter(f"{self.key_prefix}:*"):
            client.delete(key)
