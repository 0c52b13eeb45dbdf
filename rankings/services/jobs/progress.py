"""How far a running job has come.

That is kept in the cache. In the database nobody would see it until the job's transaction ends.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from django.core.cache import cache

from rankings.models import Job

_KEPT_SECONDS = 3600


class Step(NamedTuple):
    stage: str
    percent: int | None = None

    def __str__(self) -> str:
        return self.stage if self.percent is None else f"{self.stage}: {self.percent}%"

    @property
    def has_begun(self) -> bool:
        return self != _WAITING


_WAITING, _STARTED = Step("Waiting for a worker"), Step("Working")
_reported: ContextVar[tuple[str, Step] | None] = ContextVar("reported", default=None)


@contextmanager
def following(job: Job) -> Iterator[None]:
    """What the block reports is the progress of this job."""
    token = _reported.set((_key(job), _STARTED))
    try:
        yield
    finally:
        _reported.reset(token)
        cache.delete(_key(job))


def report_progress(stage: str, done: float | None = None) -> None:
    """`done` is from 0 to 1, where it is known. Outside a job, this does nothing."""
    if reported := _reported.get():
        key, last = reported
        step = Step(stage, None if done is None else round(100 * done))
        if step != last:
            _reported.set((key, step))
            cache.set(key, step, _KEPT_SECONDS)


def progress_of(job: Job) -> Step:
    if job.state == Job.State.QUEUED:
        return _WAITING
    step: Step = cache.get(_key(job), _STARTED)
    return step


def _key(job: Job) -> str:
    return f"progress:{job.pk}:{job.attempts}"  # A worker that was killed leaves its key behind.
