"""SQLite in the data folder, or PostgreSQL."""

from sqlite3 import sqlite_version, sqlite_version_info
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from reviewsite.settings import parsers
from reviewsite.settings.environment import DATA_DIR, read_unless_demo

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "reviewsite.sqlite3",
    "OPTIONS": {
        "init_command": (
            "PRAGMA journal_mode=WAL;"  # Readers never wait for a writer.
            "PRAGMA synchronous=FULL;"  # What is confirmed survives a power cut.
            "PRAGMA journal_size_limit=67108864"  # The log shrinks again after a large import.
        ),
        "transaction_mode": "IMMEDIATE",  # Writers that meet take turns, instead of failing.
        "timeout": 120,  # Outlasts the merge of the largest import.
    },
}

_POSTGRESQL_OPTIONS = {
    "connect_timeout": 5,
    "prepare_threshold": 1,  # Only for reviewsite.compiled: Django's own cursors never prepare.
    # Notice within about a minute, rather than two hours, that the server's machine has gone.
    "keepalives_idle": 30,
    "keepalives_interval": 10,
    "keepalives_count": 3,
}

_postgresql = read_unless_demo("DATABASE_URL", parsers.database_url, None)
if _postgresql:
    _postgresql["OPTIONS"] = _POSTGRESQL_OPTIONS | _postgresql.get("OPTIONS", {})
    _postgresql["ENGINE"] = "reviewsite.postgresql"
elif sqlite_version_info < (3, 35):  # The first with RETURNING, the newest SQL that the site uses.
    raise ImproperlyConfigured(
        f"SQLite 3.35 or later is needed, and this Python has {sqlite_version}."
        " Use a newer Python or system, or set DATABASE_URL to use PostgreSQL."
    )

IS_EMBEDDED = _postgresql is None
DATABASES: dict[str, dict[str, Any]] = {
    "default": {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **(_postgresql or _SQLITE)}
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
