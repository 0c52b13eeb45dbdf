"""The product's settings with no sweep, so that a job runs only if its own message arrives."""

from reviewsite.settings import *  # noqa: F403

CELERY_BEAT_SCHEDULE = {}
