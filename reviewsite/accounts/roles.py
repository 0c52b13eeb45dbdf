"""The two roles that every site starts with, as Django groups."""

from typing import Any

from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.contrib.auth.models import Group, Permission
from django.db import transaction

from reviewsite.accounts.models import Role

MODERATOR = "Moderator"
EDITOR = "Ranking editor"

# Neither sees the list of accounts, and so anyone's email address.
_OF_BOTH = [
    "view_category",
    "view_entity",
    "add_entity",
    "change_entity",
    "view_staffaction",
    "add_drive",
]
_PERMISSIONS = {
    MODERATOR: [*_OF_BOTH, "moderate_review", "view_review", "suspend_user"],
    EDITOR: [
        *_OF_BOTH,
        "add_methodology",
        "view_methodology",
        "add_recipe",
        "view_recipe",
        "view_rankedlist",
        "change_rankedlist",
        "delete_rankedlist",
        "publish_edition",
        "view_edition",
        "compare_methods",
        "add_import",
        "view_import",
        "add_category",
        "change_category",
        "add_question",
        "view_question",
        "change_question",
        "delete_question",
        "add_fact",
        "view_fact",
        "change_fact",
        "delete_fact",
        "add_footerpage",
        "view_footerpage",
        "change_footerpage",
        "delete_footerpage",
        "send_invitations",
        "view_job",
        "change_job",
    ],
}


def is_moderators(permission: str) -> bool:
    """Whether the role starts with this one, such as "rankings.view_review"."""
    return permission.partition(".")[2] in _PERMISSIONS[MODERATOR]


@transaction.atomic
def update_roles(apps: Apps = installed_apps, **kwargs: Any) -> None:
    """Give each role the permissions that it was never given. Runs after every `migrate`.

    So a release can add to a role, and what a superuser took away, renamed or deleted stays so.
    """
    if "role" not in apps.all_models["accounts"]:  # Only earlier migrations were asked for.
        return
    for name, codenames in _PERMISSIONS.items():
        role, is_new = Role.objects.get_or_create(name=name)
        if is_new:
            role.group = Group.objects.get_or_create(name=name)[0]
        due = Permission.objects.filter(codename__in=set(codenames) - set(role.given))
        if role.group:
            role.group.permissions.add(*due)
        role.given += [permission.codename for permission in due]
        role.save()
