"""Celery's workers and scheduler as threads, which share one process's memory and die with it."""

import logging
from collections.abc import Callable
from functools import partial
from threading import Thread
from time import sleep

from celery import Celery
from celery.beat import Service
from celery.worker import WorkController

from reviewsite.celery import app, create_app

logger = logging.getLogger(__name__)

Runner = WorkController | Service

# How many jobs of each queue run at once. Mail may take up one of the quick places.
_PLACES = {"quick": 2, "long": 1}


def start_workers() -> None:
    """One worker a queue, so that an import never holds up a refresh, and the scheduler.

    Celery sets itself up at first use, and not safely for threads: it imports the tasks into one
    application while another thread may be looping over them, and each worker sets up Django and
    its logging again. So this thread finishes all of that before it starts any other.
    """
    builders: dict[str, Callable[[], Runner]] = {
        # An application has one choice of queues, so each worker needs its own.
        f"{queue} worker": partial(_worker, create_app(set_as_current=False), queue)
        for queue in _PLACES
    }
    builders["scheduler"] = _scheduler
    built = {name: build() for name, build in builders.items()}
    for name, runner in built.items():
        Thread(target=_keep_running, args=[name, runner, builders[name]], daemon=True).start()


def _worker(own_app: Celery, queue: str) -> WorkController:
    return WorkController(
        app=own_app,
        hostname=f"{queue}@serve",
        queues=[queue],
        pool_cls="threads",
        concurrency=_PLACES[queue],
        prefetch_multiplier=0,  # No limit: with one, this pool pauses between messages.
        use_eventloop=False,  # Kombu has one event loop a process, and there are two workers.
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )


def _scheduler() -> Service:
    # The jobs run as this application's tasks, and every thread sends with its producers.
    app.set_default()
    app.finalize()
    app.producer_pool  # noqa: B018
    return Service(app, scheduler_cls=app.conf.beat_scheduler)


def _keep_running(name: str, runner: Runner | None, build: Callable[[], Runner]) -> None:
    while True:
        try:
            (runner or build()).start()
        except Exception:
            logger.exception("The %s failed", name)
        logger.warning("The %s stopped, and starts again in 5 s.", name)
        runner = None  # One that has stopped cannot be started again.
        sleep(5)
