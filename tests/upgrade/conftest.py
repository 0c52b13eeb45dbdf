"""A site that the first release made, restored and migrated by today's commands."""

from datetime import UTC, datetime
from zipfile import ZipFile

import pytest
from django.db import transaction

from tests.processes.site import Site
from tests.upgrade.released import FORMAT_1

_SLOW = [pytest.mark.slow, pytest.mark.xdist_group("upgraded")]
_DATABASES = [pytest.param(name, marks=_SLOW) for name in ("sqlite", "postgresql")]


@pytest.fixture(scope="session", params=_DATABASES)
def restored(request, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("upgraded"))
    if request.param == "postgresql":  # `restore` loads the rows at 0001_initial, then migrates.
        server = request.getfixturevalue("postgresql")
        site.environment["DATABASE_URL"] = server.create_database("upgraded")
    site.command("restore", FORMAT_1 / "backup.zip")
    return site


@pytest.fixture
def db(restored, django_db_blocker, settings, time_machine):
    """Stands in for the empty database. What a test changes is rolled back."""
    time_machine.move_to(datetime(2026, 12, 29, tzinfo=UTC))
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    key = ZipFile(FORMAT_1 / "backup.zip").read("secret-key").decode()
    with django_db_blocker.unblock(), restored.attached(secret_key=key), transaction.atomic():
        yield
        transaction.set_rollback(True)
