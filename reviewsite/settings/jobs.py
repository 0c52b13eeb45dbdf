"""Celery. The database records every job; the queue only wakes a worker."""

from reviewsite.settings.environment import DATA_DIR, REDIS_URL

CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{DATA_DIR / 'queue.sqlite3'}"
CELERY_TASK_DEFAULT_QUEUE = "quick"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BEAT_SCHEDULE = {"sweep": {"task": "rankings.tasks.sweep", "schedule": 20}}
