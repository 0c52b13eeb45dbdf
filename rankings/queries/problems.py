"""What has gone wrong in the background, and will not mend itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from rankings.models import Category, Heartbeat, Job
from rankings.queries.editions import due_years
from rankings.years import current_year, end_of

OVERDUE_AFTER = timedelta(hours=1)
SILENT_AFTER = timedelta(minutes=15)
FAILING_AFTER_ATTEMPTS = 3
_FAILURE_IS_NEWS_FOR = timedelta(days=1)


@dataclass(frozen=True)
class Problem:
    key: str  # The same for as long as the problem is.
    text: str


def current_problems() -> list[Problem]:
    return [*_overdue_editions(), *_failing_jobs(), *_silent_workers()]


def _overdue_editions() -> Iterator[Problem]:
    for category in Category.objects.filter(state__settled_year__lt=current_year() - 1):
        for year in due_years(category):
            if timezone.now() > end_of(year) + OVERDUE_AFTER:
                yield Problem(f"overdue-{category.pk}-{year}", f"{category} {year} is overdue.")


def _failing_jobs() -> Iterator[Problem]:
    lately_failed = Job.objects.failed().filter(
        finished_at__gt=timezone.now() - _FAILURE_IS_NEWS_FOR
    )
    jobs = (Job.objects.unfinished() | lately_failed).filter(attempts__gte=FAILING_AFTER_ATTEMPTS)
    # A broken mail server fails a job for each mail, and is still one problem.
    for kind, pk, name in jobs.values_list("kind", "category", "category__name").distinct():
        subject = f"“{Job.Kind(kind).label}”" + (f" for {name}" if name else "")
        yield Problem(f"failing-{kind}-{pk}", f"The job {subject} keeps failing.")


def _silent_workers() -> Iterator[Problem]:
    for heartbeat in Heartbeat.objects.filter(at__lt=timezone.now() - SILENT_AFTER):
        since = timezone.localtime(heartbeat.at).strftime("%Y-%m-%d %H:%M %Z")
        yield Problem(
            "silent", f"No job has run since {since}. Check the workers, the scheduler and Redis."
        )
