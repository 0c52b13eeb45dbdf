"""SQLite in the data folder, or PostgreSQL."""

from typing import Any

from reviewsite.settings.environment import DATA_DIR, env

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "reviewsite.sqlite3",
    "OPTIONS": {
        # Without these two, writers that meet fail at once instead of taking turns.
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 120,  # Outlasts the merge of the largest import.
    },
}

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        **(env.db_url("DATABASE_URL") if env.str("DATABASE_URL", "") else _SQLITE),
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
