"""The product's own settings, with the baselines installed beside it."""

from reviewsite.settings import *  # noqa: F403
from reviewsite.settings import CACHES, INSTALLED_APPS, MIDDLEWARE, REDIS_URL

INSTALLED_APPS += ["star_ratings", "benchmarks.usual"]
MIDDLEWARE = ["benchmarks.usual.site.beside_the_product", *MIDDLEWARE]
CACHES["usual"] = (
    {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
    if REDIS_URL
    else {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "usual",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
)
