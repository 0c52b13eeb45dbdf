"""Recording jobs, and running each once however its messages are lost, late or repeated."""

import logging
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import F, Min
from django.utils import timezone

from rankings.models import Job
from rankings.services.jobs.progress import following
from rankings.services.locks import Busy, hold_lock
from reviewsite.logs import redact
from reviewsite.outages import queue_outage
from reviewsite.refusals import Refusal

logger = logging.getLogger(__name__)

Handler = Callable[[Job], str]  # Does the work, and returns a sentence about it.

RETRY_DELAYS = [timedelta(seconds=seconds) for seconds in (5, 30, 120, 600, 3600)]


class NotYet(Exception):
    """Raised by a handler to be run again later. It is no failure."""

    def __init__(self, until: datetime) -> None:
        self.until = until


def enqueue(kind: Job.Kind, *, category_id: int | None = None, **arguments: Any) -> Job:
    """Record a job in the caller's transaction, and wake a worker once that commits."""
    job = Job.objects.create(kind=kind, category_id=category_id, arguments=arguments)
    transaction.on_commit(lambda: _wake_if_first(job), robust=True)
    return job


def enqueue_many(kind: Job.Kind, each_ones_arguments: Iterable[dict[str, Any]]) -> None:
    """The same for many jobs of no category."""
    jobs = (Job(kind=kind, arguments=arguments) for arguments in each_ones_arguments)
    if created := Job.objects.bulk_create(jobs):
        first = created[0]
        transaction.on_commit(lambda: _wake_if_first(first), robust=True)


def _wake_if_first(job: Job) -> None:
    """Otherwise the job ahead wakes it, so a thousand mails put one message before a refresh."""
    ahead = Job.objects.due().filter(kind=job.kind, category=job.category_id, pk__lt=job.pk)
    if not ahead.exists():
        wake(job)


def wake(job: Job) -> None:
    """Point a worker at the job. If the queue is down, the sweep does so later."""
    from reviewsite.celery import app  # Slow to import, and many commands never queue a job.

    if queue_outage.is_on:
        return
    eta = job.run_after if job.run_after > timezone.now() else None
    try:
        app.send_task("rankings.tasks.run", [job.pk], queue=job.queue, eta=eta, ignore_result=True)
    except Exception as error:  # Each broker has errors of its own, and none may fail the caller.
        queue_outage.begin(error)


def wake_due(**conditions: Any) -> None:
    """Wake the first due job of each kind and category. When it ends, it wakes the next."""
    lines = Job.objects.due().filter(**conditions).values("kind", "category")
    for job in Job.objects.filter(pk__in=lines.annotate(first=Min("pk")).values("first")):
        wake(job)


def run_job(job_id: int, handlers: Mapping[str, Handler]) -> None:
    """Run the job, unless it is finished, its time has not come, or its lock is held.

    No worker waits for a job's lock. So all the mail, however slow its server, takes up only one
    of the quick worker's two places, and refreshes go on in the other.
    """
    due = Job.objects.due().filter(pk=job_id)
    if (job := due.first()) is None:
        return
    with suppress(Busy):
        with hold_lock(job.lock_name, wait=False):
            # With the lock in hand, a job that is marked as running was left by a dead worker.
            if due.update(state=Job.State.RUNNING, attempts=F("attempts") + 1):
                job.refresh_from_db()
                with following(job):
                    _attempt(job, handlers[job.kind])
        if job.run_after > timezone.now():  # It was put off, or is to be tried again.
            wake(job)
        wake_due(kind=job.kind, category=job.category_id)


def retry_job(job: Job) -> None:
    """Give a failed job a fresh set of attempts."""
    fresh = {"attempts": 0, "finished_at": None, "run_after": timezone.now()}
    if Job.objects.failed().filter(pk=job.pk).update(state=Job.State.QUEUED, **fresh):
        transaction.on_commit(lambda: wake(job))


def _attempt(job: Job, handler: Handler) -> None:
    try:
        if job.attempts > len(RETRY_DELAYS) + 1:
            raise Refusal("The worker stopped each time that it ran this job.")
        _record(job, Job.State.DONE, result=handler(job), error="")
    except NotYet as later:
        _record(job, Job.State.QUEUED, run_after=later.until, attempts=job.attempts - 1)
    except Refusal as refusal:
        _record(job, Job.State.FAILED, error=str(refusal))
    except Exception as error:
        if isinstance(error, ObjectDoesNotExist) and not Job.objects.filter(pk=job.pk).exists():
            return  # It was deleted, with its category, while it waited for that.
        logger.exception("%s failed", job)
        _retry_or_fail(job, error=redact(f"{type(error).__name__}: {error}"))


def _retry_or_fail(job: Job, *, error: str) -> None:
    if job.attempts > len(RETRY_DELAYS):
        _record(job, Job.State.FAILED, error=error)
    else:
        run_after = timezone.now() + RETRY_DELAYS[job.attempts - 1]
        _record(job, Job.State.QUEUED, error=error, run_after=run_after)


def _record(job: Job, state: Job.State, **fields: Any) -> None:
    fields |= {"state": state, "finished_at": None if state == Job.State.QUEUED else timezone.now()}
    Job.objects.filter(pk=job.pk).update(**fields)  # It may have gone, with its category.
    for name, value in fields.items():
        setattr(job, name, value)
