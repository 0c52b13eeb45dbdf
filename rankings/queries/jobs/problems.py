"""What has gone wrong in the background, and will not mend itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from rankings.models import Heartbeat, Job
from rankings.models.ranked_list import list_of, title_of
from rankings.queries.publishing.years import unsettled_years

OVERDUE_AFTER = timedelta(hours=1)
SILENT_AFTER = timedelta(minutes=15)
FAILING_AFTER_ATTEMPTS = 3
_FAILURE_IS_NEWS_FOR = timedelta(days=1)


@dataclass(frozen=True)
class Problem:
    key: str  # The same for as long as the problem is.
    text: str
    is_fault: bool = True  # Otherwise the site works as it should, and waits for people.


def current_problems() -> list[Problem]:
    return [*_late_editions(), *_failing_jobs(), *_silent_workers()]


def _late_editions() -> Iterator[Problem]:
    # A job that waits for moderators notes that as its result. It is late only once that is over.
    waiting = Job.objects.unfinished().filter(kind=Job.Kind.YEARLY).exclude(result="")
    waits_until = dict(waiting.order_by("run_after").values_list("category", "run_after"))
    for years in unsettled_years():
        category, title = years.category, title_of(years.series)
        ranked_list = list_of(years.series)
        key = f"{category.pk}-list-{ranked_list.pk}" if ranked_list else category.pk
        for year in years.due:
            end = category.calendar.end_of(year)
            if (wait := years.wait) and wait.year == year:
                yield Problem(f"waiting-{key}-{year}", str(wait), is_fault=False)
            elif timezone.now() > max(end, waits_until.get(category.pk, end)) + OVERDUE_AFTER:
                label = category.calendar.label(year)
                yield Problem(f"overdue-{key}-{year}", f"{title} {label} is overdue.")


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
    if (heartbeat := Heartbeat.objects.first()) and heartbeat.is_late_by(SILENT_AFTER):
        since = timezone.localtime(heartbeat.at).strftime("%Y-%m-%d %H:%M %Z")
        yield Problem(
            "silent", f"No job has run since {since}. Check the workers, the scheduler and Redis."
        )
