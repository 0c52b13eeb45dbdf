from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from rankings.management.base import SiteCommand
from rankings.services.site.owner import end_owner_link


class Command(SiteCommand, createsuperuser.Command):
    """Django's own, which here also works as the very first command on a new site."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        end_owner_link()
