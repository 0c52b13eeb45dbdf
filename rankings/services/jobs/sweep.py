"""The scheduler's one duty: find what is owed, from the database alone, and wake workers for it.

Nothing depends on the minute at which this runs, so a site that was down catches up.
"""

from collections.abc import Set
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from rankings.models import Edition, Heartbeat, Job, Letter, SignUpDraft
from rankings.queries.publishing.years import unsettled_years
from rankings.services.imports.uploads import discard_old_uploads
from rankings.services.invitations.mailings import drop_finished_letters
from rankings.services.jobs.running import enqueue, wake_due
from rankings.services.representatives.daily_mail import claims_due

_PAUSE_AFTER_FAILURE = timedelta(hours=1)
_KEEP_FINISHED = timedelta(days=90)


def sweep() -> None:
    # The clock is read once it has its turn to write, which may be much later.
    now = Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now})[0].at

    wake_due()  # A message may have been lost, or a worker may have died.

    _ensure_jobs(Job.Kind.YEARLY, {years.category.pk for years in unsettled_years()})
    stale = Edition.objects.stale()
    _ensure_jobs(Job.Kind.REFRESH, set(stale.values_list("category", flat=True)))
    if Letter.objects.due().exists():
        _ensure_jobs(Job.Kind.LETTERS, {None})
    if claims_due(timezone.localdate()).exists():
        _ensure_jobs(Job.Kind.DIGEST, {None})

    Job.objects.filter(finished_at__lt=now - _KEEP_FINISHED).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    SignUpDraft.objects.expired().delete()
    discard_old_uploads()
    drop_finished_letters()


def _ensure_jobs(kind: Job.Kind, category_ids: Set[int | None]) -> None:
    jobs = Job.objects.filter(kind=kind)
    just_failed = jobs.failed().filter(finished_at__gt=timezone.now() - _PAUSE_AFTER_FAILURE)
    in_hand = (jobs.unfinished() | just_failed).values_list("category", flat=True)
    for category_id in sorted(category_ids - set(in_hand), key=lambda pk: pk or 0):
        enqueue(kind, category_id=category_id)
