"""The two roles that every site starts with, as Django groups."""

from typing import Any

from django.contrib.auth.models import Group, Permission

MODERATOR = "Moderator"
EDITOR = "Ranking editor"

# Neither sees the list of accounts, and so anyone's email address.
_PERMISSIONS = {
    MODERATOR: [
        "moderate_review",
        "view_review",
        "suspend_user",
        "view_category",
        "view_entity",
        "add_entity",
        "change_entity",
        "view_staffaction",
    ],
    EDITOR: [
        "add_methodology",
        "view_methodology",
        "publish_edition",
        "view_edition",
        "compare_methods",
        "add_import",
        "view_import",
        "view_category",
        "add_category",
        "change_category",
        "view_entity",
        "add_entity",
        "change_entity",
        "view_job",
        "change_job",
        "view_staffaction",
    ],
}


def create_roles(**kwargs: Any) -> None:
    """Run after each migration. Permissions that an owner has added to a role stay."""
    for name, codenames in _PERMISSIONS.items():
        if permissions := list(Permission.objects.filter(codename__in=codenames)):
            Group.objects.get_or_create(name=name)[0].permissions.add(*permissions)
