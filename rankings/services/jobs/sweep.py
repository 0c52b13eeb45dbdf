"""The scheduler's one duty: find what is owed, from the database alone, and wake workers for it.

Nothing depends on the minute at which this runs, so a site that was down catches up.
"""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from rankings.models import Edition, Heartbeat, Job
from rankings.queries.publishing.years import unsettled_years
from rankings.services.imports.uploads import discard_old_uploads
from rankings.services.jobs.running import enqueue, wake_due

_PAUSE_AFTER_FAILURE = timedelta(hours=1)
_KEEP_FINISHED = timedelta(days=90)


def sweep() -> None:
    now = timezone.now()
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": now})

    wake_due()  # A message may have been lost, or a worker may have died.

    _ensure_jobs(Job.Kind.YEARLY, {years.category.pk for years in unsettled_years()})
    stale = Edition.objects.stale()
    _ensure_jobs(Job.Kind.REFRESH, set(stale.values_list("category", flat=True)))

    Job.objects.filter(finished_at__lt=now - _KEEP_FINISHED).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    discard_old_uploads()


def _ensure_jobs(kind: Job.Kind, category_ids: set[int]) -> None:
    jobs = Job.objects.filter(kind=kind)
    just_failed = jobs.failed().filter(finished_at__gt=timezone.now() - _PAUSE_AFTER_FAILURE)
    in_hand = (jobs.unfinished() | just_failed).values_list("category", flat=True)
    for category_id in sorted(category_ids.difference(in_hand)):
        enqueue(kind, category_id=category_id)
