from django.contrib.auth.management.commands import createsuperuser

from rankings.management.base import SiteCommand


class Command(SiteCommand, createsuperuser.Command):
    """Django's own, which here also works as the very first command on a new site."""

    requires_migrations_checks = False
