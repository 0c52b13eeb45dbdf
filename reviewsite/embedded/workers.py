"""Celery's workers and scheduler as threads, which share one process's memory and die with it."""

import logging
from collections.abc import Callable
from functools import partial
from threading import Thread
from time import sleep

from celery import Celery
from celery.beat import Service
from django.conf import settings

from reviewsite.celery import app, create_app

logger = logging.getLogger(__name__)


def start_workers() -> None:
    """One worker a queue, so that an import never holds up a refresh, and the scheduler."""
    # An application has one choice of queues, so each worker needs its own.
    apps = {queue: create_app(set_as_current=False) for queue in settings.CELERY_TASK_QUEUES}
    runs = {f"{queue} worker": partial(_work, apps[queue], queue) for queue in apps}
    for name, run in {**runs, "scheduler": _schedule}.items():
        Thread(target=_keep_running, args=[name, run], name=name, daemon=True).start()


def _work(own_app: Celery, queue: str) -> None:
    own_app.set_current()
    own_app.WorkController(
        hostname=f"{queue}@serve",
        queues=[queue],
        pool_cls="solo",
        concurrency=1,
        use_eventloop=False,  # Kombu has one event loop a process, and there are two workers.
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()


def _schedule() -> None:
    app.set_current()
    Service(app, scheduler_cls=app.conf.beat_scheduler).start()


def _keep_running(name: str, run: Callable[[], None]) -> None:
    while True:
        try:
            run()
        except Exception:
            logger.exception("The %s failed", name)
        logger.warning("The %s stopped, and starts again in 5 s.", name)
        sleep(5)
