"""SQLite in the data folder, or PostgreSQL."""

from typing import Any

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

# Each end notices within about a minute that the other's machine has gone. By default that takes
# two hours, for which a dead worker would keep its locks.
_POSTGRESQL_OPTIONS = {
    "connect_timeout": 5,
    "prepare_threshold": 2,  # Only for `run_prepared`: Django's own cursors ignore it.
    "keepalives_idle": 30,
    "keepalives_interval": 10,
    "keepalives_count": 3,
    "options": "-c tcp_keepalives_idle=30 -c tcp_keepalives_interval=10 -c tcp_keepalives_count=3",
}

_postgresql = read_unless_demo("DATABASE_URL", parsers.database_url, None)
if _postgresql:
    _postgresql["OPTIONS"] = _POSTGRESQL_OPTIONS | _postgresql.get("OPTIONS", {})

IS_EMBEDDED = _postgresql is None
DATABASES: dict[str, dict[str, Any]] = {
    "default": {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **(_postgresql or _SQLITE)}
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
