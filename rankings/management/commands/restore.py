from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command

from rankings.caching.results import forget_everything
from rankings.management.base import SiteCommand
from rankings.services.site.backups import restore_to_postgresql, restore_to_sqlite


class Command(SiteCommand):
    help = (
        "Bring back a file made by `backup`. With DATABASE_URL set, it is loaded into that empty"
        " database, which is how a site moves to PostgreSQL."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def prepare_database(self) -> None:
        if not settings.IS_EMBEDDED:  # A SQLite file is replaced whole, and may be unreadable.
            super().prepare_database()

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.IS_EMBEDDED:
            kept = restore_to_sqlite(options["file"])
            self.notice(f"Restored. The files that were there before are in {kept}.")
        else:
            rows = restore_to_postgresql(options["file"])
            self.notice(f"Copied {rows:,} rows into PostgreSQL. `verify` checks them.")
        call_command("migrate", verbosity=0, skip_checks=True)  # It may be of an earlier release.
        forget_everything()  # Results are cached by version, and the versions have gone back.
