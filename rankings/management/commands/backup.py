from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone

from rankings.management.base import SiteCommand
from rankings.models import Category
from rankings.services.site.backups import write_backup
from reviewsite.refusals import Refusal


class Command(SiteCommand):
    help = "Save the SQLite site, with its uploads and secret key, in one file. It may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            type=Path,
            default=Path(),
            help="a new file, or a folder in which to make a dated one (default: this folder)",
        )

    def prepare_database(self) -> None:
        """Nothing is migrated: a backup is what comes before an upgrade."""
        if not settings.IS_EMBEDDED:
            raise Refusal(
                "This site is on PostgreSQL. Keep its secret key, and back it up with:"
                ' pg_dump --format custom --file site.dump "$DATABASE_URL"'
            )
        if Category._meta.db_table not in connection.introspection.table_names():
            raise Refusal(f"There is no site in {settings.DATA_DIR}. Set REVIEWSITE_DATA_DIR.")

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["path"]
        if path.is_dir():
            path /= f"reviewsite-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
        write_backup(path)
        self.stdout.write(str(path))
        self.notice("Saved. It holds every account and the secret key, so keep it private.")
