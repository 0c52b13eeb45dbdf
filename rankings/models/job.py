from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from rankings.models.category import Category


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> Self:
        return self.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])

    def due(self) -> Self:
        return self.unfinished().filter(run_after__lte=timezone.now())

    def failed(self) -> Self:
        return self.filter(state=Job.State.FAILED)


class Job(models.Model):
    """Work for a Celery worker. This row is the record; a message only points at it."""

    class Kind(models.TextChoices):
        REFRESH = "refresh", "Refresh the live ranking"
        YEARLY = "yearly", "Publish what is due"
        PUBLISH = "publish", "Publish for staff"
        IMPORT = "import", "Import"
        MAIL = "mail", "Send mail"
        LETTERS = "letters", "Send invitations"
        DIGEST = "digest", "Write representatives' daily mail"
        STAFF = "staff", "A long action by staff"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=10, choices=Kind)
    category = models.ForeignKey(Category, null=True, related_name="jobs", on_delete=models.CASCADE)
    arguments = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    result = models.TextField(blank=True)
    error = models.TextField(blank=True)
    queued_at = models.DateTimeField(default=timezone.now)
    run_after = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    objects = JobQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Job {self.pk}: {self.get_kind_display()}"

    @property
    def queue(self) -> str:
        """Long jobs have a queue of their own, so that they never hold up a refresh or a mail."""
        return "quick" if self.kind in (self.Kind.REFRESH, self.Kind.MAIL) else "long"

    @property
    def lock_name(self) -> str:
        """Jobs of one kind and category run one at a time."""
        return f"job-{self.kind}-{self.category_id or 0}"


class Heartbeat(models.Model):
    """One row: when a worker last ran the scheduler's sweep, which shows that both are alive."""

    SILENCE_ALLOWED = timedelta(minutes=2)

    at = models.DateTimeField()

    @property
    def is_recent(self) -> bool:
        return not self.is_late_by(self.SILENCE_ALLOWED)

    def is_late_by(self, time: timedelta) -> bool:
        """On SQLite no sweep can write while a long change has the database. That is no fault."""
        if timezone.now() - self.at < time:
            return False
        long = Job.objects.filter(kind__in=[Job.Kind.STAFF, Job.Kind.IMPORT])
        return not (settings.IS_EMBEDDED and long.filter(state=Job.State.RUNNING).exists())
