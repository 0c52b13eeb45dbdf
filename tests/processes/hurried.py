"""The product's settings, with a sweep every second and room for one account's many reviews."""

from reviewsite.settings import *  # noqa: F403
from reviewsite.settings import CELERY_BEAT_SCHEDULE, RATE_LIMITS

CELERY_BEAT_SCHEDULE["sweep"]["schedule"] = 1
RATE_LIMITS["REVIEW"] = (1_000_000, 60)
