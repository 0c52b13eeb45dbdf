"""A backup is a zip of the SQLite database, uploads included, and the secret key."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from rankings.services.site.transfer import copy_from_sqlite
from reviewsite.refusals import Refusal

_DATABASE, _KEY = "reviewsite.sqlite3", "secret-key"


def write_backup(path: Path) -> None:
    """Save the site as it is at one moment. Readers and writers are not held up."""
    if path.exists():
        raise Refusal(f"{path} exists already. Choose another name.")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.")
    with TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        snapshot, draft = Path(folder, _DATABASE), Path(folder, "draft.zip")
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(snapshot)])
        draft.touch(0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(snapshot, _DATABASE)
            archive.writestr(_KEY, str(settings.SECRET_KEY))
        _flush(draft)
        draft.rename(path)


def restore_to_sqlite(path: Path) -> Path:
    """Replace the site with the backup. Returns the folder in which the old files are kept."""
    database = Path(connection.settings_dict["NAME"])
    with _unpacked(path) as folder:
        _refuse_if_in_use(database)
        kept = Path(mkdtemp(dir=database.parent, prefix=f"replaced-{timezone.now():%Y%m%d}-"))
        # The write log goes too: SQLite would play it into the restored file.
        for old in [*database.parent.glob(f"{database.name}*"), settings.SECRET_KEY_FILE]:
            if old.exists():
                old.rename(kept / old.name)
        (folder / _KEY).rename(settings.SECRET_KEY_FILE)
        (folder / _DATABASE).rename(database)
    return kept


def restore_to_postgresql(path: Path) -> int:
    """Move the backup's site into an empty database. Returns the number of rows."""
    with _unpacked(path) as folder:
        rows = copy_from_sqlite(folder / _DATABASE, _migrations_in(folder / _DATABASE))
        if not settings.SECRET_KEY_IS_GIVEN:
            (folder / _KEY).replace(settings.SECRET_KEY_FILE)
    return rows


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    """A folder with the backup's two files, once they are known to be usable here."""
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as name:
        folder = Path(name)
        try:
            with ZipFile(path) as archive:  # It checks each file against its checksum.
                archive.extractall(folder, [_DATABASE, _KEY])
            migrations = _migrations_in(folder / _DATABASE)
        except (BadZipFile, EOFError, KeyError, sqlite3.DatabaseError, zlib.error):
            raise Refusal(f"{path} is damaged, or was not made by `backup`.") from None
        if set(migrations) - set(MigrationLoader(None).disk_migrations):
            raise Refusal(f"{path} is from a later release. Upgrade, then restore it.")
        if settings.SECRET_KEY_IS_GIVEN and (folder / _KEY).read_text() != settings.SECRET_KEY:
            raise Refusal(
                "REVIEWSITE_SECRET_KEY is not the backup's key, without which two-factor sign-in"
                f" would fail. Set it to what this prints: unzip -p {path} {_KEY}"
            )
        for file in folder.iterdir():
            file.chmod(0o600)
            _flush(file)
        yield folder


def _refuse_if_in_use(database: Path) -> None:
    """A running site would go on serving the old file, and its new reviews would be lost."""
    connection.close()
    if not database.exists():
        return
    try:
        with closing(sqlite3.connect(database, timeout=0)) as probe:
            probe.execute("PRAGMA journal_mode=DELETE")  # Only the file's sole user may do this.
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise Refusal("The site is running. Stop it, restore, and start it again.") from None
        # Otherwise the file is damaged, which is what backups are for.


def _migrations_in(database: Path) -> list[tuple[str, str]]:
    with closing(sqlite3.connect(database)) as source:
        return list(source.execute("SELECT app, name FROM django_migrations ORDER BY id"))


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
