"""The staff log, which nobody can change."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from rankings.admin.base import SiteAdmin, staff_member
from rankings.models import StaffAction


@admin.register(StaffAction)
class StaffActionAdmin(SiteAdmin[StaffAction]):
    introduction = (
        "What staff have done. It is only ever added to. Only superusers see the lines that could"
        " show who wrote an anonymous review."
    )
    never = ["add", "change", "delete"]
    list_display = fields = ("at", "who", "action", "target", "reason")
    list_filter = ["at"]
    list_select_related = ["actor"]
    search_fields = ["action", "target", "reason", "actor__display_name"]
    search_help_text = "By action, target, reason or staff member."
    ordering = ["-pk"]
    sortable_by = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[StaffAction]:
        lines = super().get_queryset(request)
        return lines if staff_member(request).is_superuser else lines.filter(for_superusers=False)

    def who(self, line: StaffAction) -> str:
        if line.actor_number is None:
            return "A command or a job"
        return f"{line.actor or 'Deleted'} (account {line.actor_number})"
