"""Celery. The database records every job; the queue only wakes a worker."""

from datetime import UTC, datetime

from reviewsite.settings.cache import REDIS_TIMEOUTS
from reviewsite.settings.environment import REDIS_URL

CELERY_BROKER_URL = REDIS_URL or "sqlite:///queue.sqlite3"
CELERY_BROKER_TRANSPORT = None if REDIS_URL else "reviewsite.embedded.queue:Transport"
CELERY_TASK_DEFAULT_QUEUE = "quick"
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {"quick": {}, "long": {"routing_key": "long"}}
CELERY_TASK_IGNORE_RESULT = True

# A page that queues a job tries once, and briefly. Workers and the scheduler try for ever.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, **REDIS_TIMEOUTS}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True

CELERY_WORKER_PREFETCH_MULTIPLIER = 1  # A busy worker leaves messages to an idle one.
CELERY_WORKER_MAX_MEMORY_PER_CHILD = 400_000  # In KiB. A large import's memory is given back.
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False  # Unused, and an emptied Redis would break it.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_WORKER_REDIRECT_STDOUTS = False

# In the site's own zone, Celery 5.6.0 sends no sweep in the hour that autumn repeats.
CELERY_TIMEZONE = "UTC"
SWEEP_SECONDS = 20
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # It keeps no file, and so needs no disk.
CELERY_BEAT_SCHEDULE = {
    "sweep": {
        "task": "rankings.tasks.sweep",
        "schedule": SWEEP_SECONDS,
        "last_run_at": datetime(2000, 1, 1, tzinfo=UTC),  # So the first sweep is at the start.
        "options": {"expires": 600},  # Workers that come back need not run a day's worth.
    }
}
