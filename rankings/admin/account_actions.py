"""Suspending, reinstating and deleting accounts, and helping those who cannot sign in."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from rankings.admin.actions import ActionAdmin, Confirmed
from rankings.admin.base import staff_member
from rankings.admin.review_actions import HidingReasonForm
from rankings.downloads import json_download
from rankings.long_actions.moderation import DeleteAccounts, ReinstateAccounts, SuspendAccounts
from rankings.queries.people.personal_data import personal_data
from rankings.services.people.credentials import remove_second_factor
from rankings.services.people.identities import forget_identity
from reviewsite.accounts.models import User


class SuperusersOnly:
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return staff_member(request).is_superuser

    has_module_permission = has_add_permission = has_view_permission
    has_change_permission = has_delete_permission = has_view_permission


class AccountActions(SuperusersOnly, ActionAdmin[User]):
    actions = [
        "suspend",
        "reinstate",
        "reset_second_factor",
        "disconnect",
        "download",
        "delete_selected",
    ]

    def actions_for(self, obj: User) -> list[str]:
        applies = {
            "suspend": not obj.suspensions.filter(is_named=True, for_superusers=True).exists(),
            "reinstate": not obj.is_active,
            "reset_second_factor": obj.has_second_factor(),
            "disconnect": obj.socialaccount_set.exists(),
            "download": not obj.is_active,
        }
        return [name for name in applies if applies[name]]

    def describe(self, obj: User) -> str:
        return f"{obj} ({obj.email})"

    suspend = Confirmed(
        "Suspend",
        "They can no longer sign in, their signed reviews are hidden, and they are told why. Their"
        " anonymous reviews wait for you under Moderation, For superusers.",
        permission="change",
        form=HidingReasonForm,
        destructive=True,
    ).starting(SuspendAccounts)

    reinstate = Confirmed(
        "Reinstate",
        "They can sign in again, and the reviews that were hidden with their account return. A"
        " suspension over one anonymous review keeps it hidden until you lift it under Moderation,"
        " Suspended. Do that at another time, so that nobody can tell whose it is.",
        permission="change",
    ).starting(ReinstateAccounts)

    @Confirmed(
        "Turn off two-factor sign-in",
        "Their password alone will sign them in. Make sure first that it is they who ask.",
        permission="change",
        destructive=True,
    )
    def reset_second_factor(self, request: HttpRequest, selection: QuerySet[User]) -> str:
        count = sum(remove_second_factor(user=user, by=staff_member(request)) for user in selection)
        return f"Turned off two-factor sign-in for {self.counted(count)}."

    @Confirmed(
        "Disconnect from the sign-in provider",
        "The account goes to the next person who signs in through the provider and proves its"
        " address. Use it when the provider has given its owner a new id.",
        permission="change",
        destructive=True,
    )
    def disconnect(self, request: HttpRequest, selection: QuerySet[User]) -> str:
        count = sum(forget_identity(user=user, by=staff_member(request)) for user in selection)
        return f"Disconnected {self.counted(count)}."

    delete_selected = Confirmed(
        "Delete",
        "They go for good, with their reviews, votes, reports and notices."
        " Published editions stay as they are.",
        permission="delete",
        destructive=True,
    ).starting(DeleteAccounts)

    @admin.action(description="Download a suspended account's data", permissions=["change"])
    def download(
        self, request: HttpRequest, selection: QuerySet[User], back: str = ""
    ) -> HttpResponse:
        """It names their anonymous reviews, so it is only for those who cannot fetch it."""
        users = list(selection[:2])
        if len(users) != 1 or users[0].is_active:
            self.message_user(request, "Select one suspended account.", "error")
            return HttpResponseRedirect(back or request.get_full_path())
        self.log(request, "Downloaded the data of", users[0])
        return json_download("account-data.json", personal_data(users[0]))
