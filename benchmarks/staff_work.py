"""The staff actions of `browsing_while_staff_work`, run inside its scratch site."""

import sys
from collections import Counter
from contextlib import suppress
from functools import partial
from io import StringIO
from pathlib import Path
from time import perf_counter, sleep

import django

django.setup()

import numpy as np
from django.conf import settings
from django.core.management import call_command

from benchmarks.data import Shape, create_entities, create_reviews, settle, write_reviews
from benchmarks.racing import peak_megabytes
from benchmarks.stage import running
from benchmarks.table import duration
from rankings.long_actions.catalogue import DeleteCategories, DeleteEntities, MergeEntities
from rankings.long_actions.running import start
from rankings.models import Job, Review
from rankings.services.imports.uploads import request_undo
from tests.factories import make_user
from tests.faults.rush import Rush

_TARGET = 1  # Seconds.
_REQUESTS = {
    "health": "`/healthz`",
    "ranking": "A ranking",
    "entity": "An entity of that category",
    "elsewhere": "A review in another category",
    "waiting": "A review in that category",
}


def measure(reviews):
    shape = Shape(reviews, reviews // 50, reviews // 20, questions=("teaching", "food"))
    colleges, record = create_reviews("colleges", shape), _import(shape)
    other = create_reviews("schools", Shape(1000, 100, 50)).entities.first()
    largest, keep, college = (colleges.entities.get(external_id=n) for n in "012")
    town = record.category.entities.get(external_id="2")
    owner = make_user(is_staff=True, is_superuser=True)

    def ask(kind, *rows, **answers):
        action = kind(by=owner, ids=[row.pk for row in rows], **answers)
        action.most_at_once = 0  # A job at any size.
        return start(action, back="/")

    def undo():
        request_undo(record, by=owner)
        return record.job

    merge = partial(ask, MergeEntities, largest, keep, keep=keep.pk)
    actions = [  # Each with the reviews that it leaves none of, and an entity of their category.
        ("Merge an entity", merge, largest.reviews, college),
        ("Delete an entity", partial(ask, DeleteEntities, keep), keep.reviews, college),
        ("Undo an import", undo, record.reviews, town),
        (
            "Delete a category",
            partial(ask, DeleteCategories, colleges),
            Review.objects.filter(entity__category=colleges),
            college,
        ),
    ]
    with running("long-worker") as (url, worker):
        _wait_for(ask(DeleteEntities, colleges.entities.last()), worker)  # The worker has started.
        print("\n| Action | Request | Answers | 99% | Worst |\n| --- | --- | --- | ---: | ---: |")
        for name, begin, affected, held in actions:
            count, rush = affected.count(), Rush(url, held=held, other=other)
            with rush.going_on():
                began = perf_counter()
                job = begin()
                peak, seconds = _wait_for(job, worker), perf_counter() - began
            if affected.exists():
                sys.exit(f"{name} was not done: {job.result} {job.error} {job.arguments}")
            _report(f"{name} of {count:,} reviews: {duration(seconds)}, {peak:.0f} MB", rush)


def _import(shape):
    category, _ = create_entities("towns", shape.entities)
    path = settings.DATA_DIR / "reviews.csv"
    write_reviews(path, shape)
    call_command("import_reviews", path, category="towns", stdout=StringIO(), stderr=StringIO())
    settle()
    return category.imports.get()


def _wait_for(job, worker):
    """Returns the most memory that the worker, or any child of it, held meanwhile."""
    peaks = {}
    while Job.objects.unfinished().filter(pk=job.pk).exists():
        assert worker.is_running
        for pid in _family(worker.popen.pid):
            with suppress(OSError):  # Celery replaces a child that has grown large.
                if pid not in peaks:
                    Path(f"/proc/{pid}/clear_refs").write_text("5")  # Linux forgets its peak.
                peaks[pid] = max(peaks.get(pid, 0), peak_megabytes(pid))
        sleep(0.1)
    job.refresh_from_db()
    return max(peaks.values(), default=0)


def _family(pid):
    return [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def _report(action, rush):
    for who, request in _REQUESTS.items():
        if times := rush.times(who):
            statuses = Counter(answer.status_code for answer, _ in rush.answers[who])
            answers = ", ".join(f"{n} × {status}" for status, n in sorted(statuses.items()))
            may_wait = who == "waiting" or (who == "elsewhere" and settings.IS_EMBEDDED)
            missed = ", missed" if times[0] > _TARGET and not may_wait else ""
            slow = duration(np.percentile(times, 99))
            print(f"| {action} | {request} | {answers} | {slow} | {duration(times[0])}{missed} |")
            action = ""


if __name__ == "__main__":
    measure(int(sys.argv[1]))
