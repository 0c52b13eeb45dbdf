"""The staff log, which nobody can change."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from rankings.admin.base import SiteAdmin
from rankings.models import StaffAction


@admin.register(StaffAction)
class StaffActionAdmin(SiteAdmin[StaffAction]):
    list_display = fields = ("at", "who", "action", "target", "reason")
    list_display_links = None
    list_filter = ["at", "action"]
    list_select_related = ["actor"]
    search_fields = ["target", "reason", "actor__display_name"]
    search_help_text = "The log is only added to. Search by target, reason or staff member."
    ordering = ["-pk"]
    sortable_by = ()

    @admin.display(description="who")
    def who(self, line: StaffAction) -> str:
        if line.actor_number is None:
            return "A command or a job"
        return f"{line.actor or 'Deleted'} (account {line.actor_number})"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
