from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.text import Truncator

from rankings.admin.actions import ActionAdmin, Confirmed
from rankings.admin.base import staff_member
from rankings.admin.markup import badge
from rankings.long_actions.running import watched_by
from rankings.models import Heartbeat, Job
from rankings.services.jobs.running import retry_job
from reviewsite.refusals import Refusal

_REFRESH_SECONDS = 1


@admin.register(Job)
class JobAdmin(ActionAdmin[Job]):
    introduction = (
        "Work that the site does in the background. A job that meets a passing fault is tried"
        " again by itself; one that has failed waits for you."
    )
    never = ["add", "change", "delete"]
    list_display = ["__str__", "category", "progress", "outcome", "queued_at", "finished_at"]
    list_filter = ["state", "kind", "category"]
    list_select_related = ["category"]
    # Never the arguments: a mail's may hold a link that resets a password.
    fields = [
        *("kind", "category", "progress", "result", "error", "attempts"),
        *("queued_at", "run_after", "finished_at"),
    ]
    actions = ["retry"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.long_actions_view)
        return [path("yours/", view, name="long_actions"), *super().get_urls()]

    def long_actions_view(self, request: HttpRequest) -> HttpResponse:
        """For all staff, each of whom sees only their own."""
        actions = watched_by(staff_member(request))
        context = {
            **self.admin_site.each_context(request),
            "title": "Your long actions",
            "actions": actions,
            "heartbeat": Heartbeat.objects.first(),
        }
        response = TemplateResponse(request, "admin/long_actions.html", context)
        if any(action.step for action in actions):
            response["Refresh"] = _REFRESH_SECONDS
        return response

    def has_retry_permission(self, request: HttpRequest) -> bool:
        return staff_member(request).has_perm("rankings.change_job")

    @admin.display(description="state", ordering="state")
    def progress(self, job: Job) -> str:
        return badge(job.state, job.get_state_display())

    @admin.display(description="result or error")
    def outcome(self, job: Job) -> str:
        return Truncator(job.error or job.result).chars(200)

    def get_notice(self, request: HttpRequest, obj: Job) -> str:
        return "This is the worker's record of the job, so it cannot be edited."

    def actions_for(self, obj: Job) -> list[str]:
        return ["retry"] if obj.state == Job.State.FAILED and obj.kind != Job.Kind.STAFF else []

    @Confirmed(
        "Retry",
        "Each failed job is queued again, with a fresh set of attempts.",
        permission="retry",
    )
    def retry(self, request: HttpRequest, selection: QuerySet[Job]) -> str:
        failed = list(selection.filter(state=Job.State.FAILED))
        if not failed:
            raise Refusal("Only a job that has failed can be retried.")
        if any(job.kind == Job.Kind.STAFF for job in failed):  # It would be in another's name.
            raise Refusal("A long action cannot be retried. Select its rows, and ask for it again.")
        for job in failed:
            retry_job(job)
            self.log(request, "Retried", job)
        return f"Queued {self.counted(len(failed))} again."
