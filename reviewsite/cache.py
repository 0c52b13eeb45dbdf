"""A Redis cache that neither fails nor stalls a page when Redis does."""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from reviewsite.outages import on_redis


def _forgiving(method: str) -> Callable[..., Any]:
    def call(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        return on_redis(
            lambda: getattr(RedisCache, method)(self, *args, **kwargs),
            otherwise=lambda: getattr(self.stand_in, method)(*args, **kwargs),
        )

    return call


class ForgivingRedisCache(RedisCache):
    """After a failure, the process uses its own memory for a while.

    Sign-in attempts are counted in the cache, so one that only ignored failures would lift their
    limit. Redis never hears of what was deleted meanwhile: put a version in the key instead.
    """

    def __init__(self, server: Any, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.stand_in = LocMemCache("redis-stand-in", {"OPTIONS": {"MAX_ENTRIES": 100_000}})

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
        on_redis(self._delete_own_keys, otherwise=lambda: None)

    def _delete_own_keys(self) -> None:
        client = self._cache.get_client(write=True)  # type: ignore[attr-defined]
        for key in client.scan_iter(f"{self.key_prefix}:*"):
            client.delete(key)
