"""Logs go to standard output. Commands, whose data goes there, log to standard error."""

from typing import Any

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "reviewsite.logs.DiscreetFormatter"}},
    "filters": {"full_disk": {"()": "reviewsite.logs.FullDiskFilter"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "discreet",
            "filters": ["full_disk"],
            "stream": "ext://sys.stdout",
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "gunicorn.error": {"handlers": [], "level": "INFO", "propagate": True},
        "rankings": {"level": "INFO"},
        "reviewsite": {"level": "INFO"},
        # These would log a line for every 404, every scanner and every request that has to wait.
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "waitress.queue": {"level": "ERROR"},
    },
}
