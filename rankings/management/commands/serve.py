import os
import signal
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import call_command
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import DatabaseError, connection
from django.http.request import split_domain_port
from django.urls import reverse

from rankings.management.base import SiteCommand
from rankings.management.commands.owner_link import new_owner_link
from rankings.models import Category
from rankings.services.locks import hold_lock
from reviewsite.embedded import web
from reviewsite.embedded.workers import start_workers
from reviewsite.refusals import Refusal


class Command(SiteCommand):
    help = "Migrate, then run the web server, Celery's workers and the scheduler until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False  # The command line is searched for --demo before this runs.
        parser.add_argument(
            "--demo", action="store_true", help="serve fictional data, kept apart from yours"
        )
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", default=8000, type=int, help="default: %(default)s")

    def prepare_database(self) -> None:
        """Left until the port is ours: a taken port should be known at once."""

    def handle(self, *args: Any, **options: Any) -> None:
        # Both are set, since a shell starts background jobs with Ctrl-C ignored.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        listener = web.listen(options["host"], options["port"])
        self.settle_address(listener, options["host"])
        with hold_lock("migrate"):
            call_command("migrate", verbosity=0, skip_checks=True)
            sign_in_help = self.open_demo() if settings.DEMO else self.how_to_set_up()
        self.check()
        application = get_internal_wsgi_application()
        start_workers()
        connection.ensure_connection()  # By this open connection, `restore` knows that it runs.

        self.stdout.write(f"Serving at {settings.SITE_URL}/ until Ctrl-C.{sign_in_help}")
        self.stdout.flush()
        with suppress(KeyboardInterrupt, DatabaseError):
            web.serve_forever(application, listener)
            self.empty_write_log()
        self.notice("Stopped.")
        self.stdout.flush()
        # A job in progress is rolled back, and runs again at the next start. Python's own exit
        # would tear down the modules under it.
        os._exit(0)

    def settle_address(self, listener: socket.socket, host: str) -> None:
        """Without a stated address, the site's is the one that it listens on."""
        if settings.DEBUG and not web.is_loopback(listener):
            raise Refusal("REVIEWSITE_DEBUG: debug pages would show secrets to other machines.")
        if settings.SITE_URL:
            self.notice(f"Listening on {web.address_of(listener)}.")
            return
        settings.SITE_URL = web.address_of(listener)
        own_host = split_domain_port(urlsplit(settings.SITE_URL).netloc)[0]
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, own_host, host]
        if web.is_loopback(listener):
            return
        if settings.DEMO:
            settings.ALLOWED_HOSTS = ["*"]
        else:
            settings.IS_PUBLIC = True
            self.notice(
                f"Other machines can connect, but only requests for {own_host} are answered."
                " Set REVIEWSITE_URL to the address that visitors will use."
            )

    def empty_write_log(self) -> None:
        """Leave everything in SQLite's main file, for those who copy only that."""
        if settings.IS_EMBEDDED:
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def open_demo(self) -> str:
        from rankings.demo import open_demo

        self.notice(f"Preparing the demo in {settings.DATA_DIR}. All of it is fictional.")
        lines = [
            f"  {one.role + ':':16}{one.email:29}password: {one.password}" for one in open_demo()
        ]
        return "\n".join(["\n\nSign in with any of these:", *lines])

    def how_to_set_up(self) -> str:
        if link := new_owner_link():
            return f"\n\nOpen this private, one-time link to set up your site:\n  {link}"
        if Category.objects.exists():
            return ""
        return f"\n\nFinish setting up your site at {settings.SITE_URL}{reverse('setup')}"
