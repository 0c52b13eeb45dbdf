"""For `gunicorn --config python:reviewsite.gunicorn`. Its own options override these."""

import os
import sys
from typing import Any

import django
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

from reviewsite.startup import load_settings
from reviewsite.waiting.room import room

wsgi_app = "reviewsite.wsgi"
workers = os.environ.get("WEB_CONCURRENCY") or min(os.cpu_count() or 1, 8)
# With threads, a long download is not taken for a hung worker. Each holds a database connection.
worker_class = "gthread"
threads = 4
keepalive = 130  # Longer than the proxy's, or a request can be sent down a closing connection.
forwarded_allow_ips = ""  # REVIEWSITE_TRUSTED_PROXIES alone decides whom to believe.
control_socket_disable = True


def on_starting(server: Any) -> None:
    """Stop with one line now, rather than answer every request with an error."""
    load_settings()
    django.setup()
    room.threads = server.cfg.threads
    if settings.IS_PUBLIC and not settings.REDIS_URL:
        sys.exit("REDIS_URL: gunicorn's processes need Redis to share their rate limits and jobs.")
    try:
        call_command("check")
        call_command("migrate", check_unapplied=True, skip_checks=True, verbosity=0)
    except CommandError as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"DATABASE_URL: the database cannot be used: {str(error).splitlines()[0]}")
    except SystemExit:
        sys.exit("The database is new, or from an earlier release. Run `reviewsite migrate` first.")
    connection.close()  # The workers are forked from this process, and must not share it.
