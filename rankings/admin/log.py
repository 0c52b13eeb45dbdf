"""The staff log, which nobody can change."""

from django.contrib import admin

from rankings.admin.base import SiteAdmin
from rankings.models import StaffAction


@admin.register(StaffAction)
class StaffActionAdmin(SiteAdmin[StaffAction]):
    introduction = "Everything that staff have done. It is only ever added to."
    never = ["add", "change", "delete"]
    list_display = fields = ("at", "who", "action", "target", "reason")
    list_filter = ["at"]
    list_select_related = ["actor"]
    search_fields = ["action", "target", "reason", "actor__display_name"]
    search_help_text = "By action, target, reason or staff member."
    ordering = ["-pk"]
    sortable_by = ()

    @admin.display(description="who")
    def who(self, line: StaffAction) -> str:
        if line.actor_number is None:
            return "A command or a job"
        return f"{line.actor or 'Deleted'} (account {line.actor_number})"
