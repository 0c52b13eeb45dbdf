"""Two caches, so that crawling the pages can never push out a rate limit."""

from typing import Any

from reviewsite.settings.environment import REDIS_URL

# A frozen Redis takes connections and never answers. Without these, neither would a page.
REDIS_TIMEOUTS: dict[str, Any] = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}

_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    # What all processes share.
    "default": (
        {
            "BACKEND": "reviewsite.cache.ForgivingRedisCache",
            "LOCATION": [REDIS_URL],
            "KEY_PREFIX": "cache",
            "OPTIONS": REDIS_TIMEOUTS,
        }
        if REDIS_URL
        else {"BACKEND": _IN_MEMORY, "OPTIONS": {"MAX_ENTRIES": 100_000}}
    ),
    # Parts of pages. Their keys hold a version, so each process can keep its own.
    "template_fragments": {
        "BACKEND": _IN_MEMORY,
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 500},
    },
}
