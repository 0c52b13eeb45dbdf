"""The staff log, which nobody can change."""

from typing import Any

from django.contrib import admin
from django.db.models import Case, F, QuerySet, TextField, Value, When
from django.http import HttpRequest

from rankings.admin.base import SiteAdmin, staff_member
from rankings.models import StaffAction
from rankings.services.site.staff_log import account_target
from reviewsite.accounts.models import User


@admin.register(StaffAction)
class StaffActionAdmin(SiteAdmin[StaffAction]):
    introduction = (
        "What staff have done. It is only ever added to. Only superusers see the lines that could"
        " show who wrote an anonymous review."
    )
    never = ["add", "change", "delete"]
    list_display = fields = ("at", "who", "action", "about", "category", "reason")
    list_filter = ["at"]
    list_select_related = ["actor"]
    search_fields = ["action", "named_target", "category", "reason", "actor__display_name"]
    search_help_text = "By action, target, category, reason or staff member."
    ordering = ["-pk"]
    sortable_by = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[StaffAction]:
        lines = super().get_queryset(request)
        if not staff_member(request).is_superuser:
            return lines.filter(for_superusers=False).annotate(named_target=F("target"))
        # Looked up now and never stored, so a name goes with its account. Members stay numbers.
        colleagues = User.objects.filter(is_staff=True).values_list("pk", "display_name")
        names = [
            When(target=account_target(pk), then=Value(_named(name, pk))) for pk, name in colleagues
        ]
        return lines.annotate(named_target=Case(*names, default="target", output_field=TextField()))

    @admin.display(description="target")
    def about(self, line: Any) -> str:
        return str(line.named_target)

    def who(self, line: StaffAction) -> str:
        if line.actor_number is None:
            return "A command or a job"
        return _named(line.actor or "Deleted", line.actor_number)


def _named(who: object, number: int) -> str:
    return f"{who} (account {number})"
