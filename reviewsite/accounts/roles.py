"""The two roles that every site starts with, as Django groups."""

from typing import Any

from django.contrib.auth.models import Group, Permission
from django.db import transaction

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


@transaction.atomic
def create_roles(**kwargs: Any) -> None:
    """Run after each migration, and so at every start. A role that exists is its owner's."""
    for name, codenames in _PERMISSIONS.items():
        permissions = Permission.objects.filter(codename__in=codenames)
        if len(permissions) == len(codenames) and not Group.objects.filter(name=name).exists():
            Group.objects.create(name=name).permissions.set(permissions)
