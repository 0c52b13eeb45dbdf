"""The cache that processes share. Pages are not in it, so a crawl cannot push out a rate limit."""

from typing import Any

from reviewsite.settings.environment import REDIS_URL

# A frozen Redis takes connections and never answers. Without these, neither would a page.
REDIS_TIMEOUTS: dict[str, Any] = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}

_REDIS = {
    "BACKEND": "reviewsite.cache.ForgivingRedisCache",
    "LOCATION": [REDIS_URL],
    "KEY_PREFIX": "cache",
    "OPTIONS": REDIS_TIMEOUTS,
}
_IN_MEMORY = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 100_000},
}
CACHES = {"default": _REDIS if REDIS_URL else _IN_MEMORY}
