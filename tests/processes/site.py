"""A site whose commands, web server, workers and scheduler are real processes."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import yaml
from django.contrib.contenttypes.models import ContentType
from django.db import connections
from django.db.utils import ConnectionHandler
from django.test import override_settings

from reviewsite.settings import parsers
from tests.processes.running import PATIENCE, Process, free_port, is_listening
from tests.processes.servers import find_program
from tests.processes.visitor import Visitor

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
SECRET_KEY = "a key that only the tests use, and that is long enough for a site"
HURRIED = {"DJANGO_SETTINGS_MODULE": "tests.processes.hurried"}
_OURS = re.compile("REVIEWSITE_|DJANGO_|CELERY_|PYTHONPATH|(DATABASE|REDIS|EMAIL)_URL")
# Loopback too, but not a name that the site takes for its own machine's.
_PUBLIC_HOST = "127.0.0.2"
_LOCAL_CADDY = f"""{{
    admin off
    auto_https disable_redirects
    default_bind {_PUBLIC_HOST}
    local_certs
    skip_install_trust
}}
"""


def public_settings():
    return {
        "REVIEWSITE_URL": f"https://{_PUBLIC_HOST}:{free_port()}",
        "REVIEWSITE_TRUSTED_PROXIES": "1",
        "REVIEWSITE_SECRET_KEY": SECRET_KEY,
    }


class Site:
    """`programs` is the bin folder of an installation. Without it, the checkout's code runs."""

    def __init__(self, folder, *, programs=None, **variables):
        folder.mkdir(exist_ok=True)
        self.folder, self.programs = folder, programs
        self.processes, self._numbers = [], count(1)
        self.environment = {
            **{name: value for name, value in os.environ.items() if not _OURS.match(name)},
            **({} if programs else {"PYTHONPATH": str(ROOT)}),
            "REVIEWSITE_DATA_DIR": str(folder / "data"),
            **variables,
        }

    @property
    def data(self):
        return Path(self.environment["REVIEWSITE_DATA_DIR"])

    @property
    def database_url(self):
        return self.environment.get("DATABASE_URL")

    def run(self, program, *arguments, **variables):
        return subprocess.run(
            self._resolve(program, *arguments),
            cwd=self.folder,
            env=self.environment | variables,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def command(self, *arguments, **variables):
        """Run one of the site's commands, which must succeed. Returns its standard output."""
        result = self.run("reviewsite", *arguments, **variables)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def serve(self, *options, **variables):
        process = self.start("reviewsite", "serve", "--port", 0, *options, **variables)
        ready = lambda: re.search(r"Serving at (\S+)/ ", process.stdout)  # noqa: E731
        process.url = process.wait_until(ready, "the start")[1]
        return process

    def service(self, name):
        """Start a service of the compose file by its own command, on a machine of its own."""
        port, machine = free_port(), self.folder / f"machine-{next(self._numbers)}"
        process = self.start(*self.command_of(name, port), REVIEWSITE_DATA_DIR=str(machine))
        if name == "web":
            process.wait_until(lambda: is_listening(port), "the start")
            process.url = f"http://127.0.0.1:{port}"
        return process

    def command_of(self, service, port):
        return shlex.split(
            SERVICES[service]["command"].replace("0.0.0.0:8000", f"127.0.0.1:{port}")
        )

    def proxy(self, web):
        """Start Caddy on the site's Caddyfile, with a certificate authority of its own."""
        caddyfile, store = self.folder / "Caddyfile", self.folder / "certificates"
        caddyfile.write_text(_LOCAL_CADDY + (ROOT / "deploy/Caddyfile").read_text())
        process = self.start(
            find_program("caddy"),
            *["run", "--config", caddyfile],
            WEB_ADDRESS=web.url.removeprefix("http://"),
            XDG_DATA_HOME=str(store),
            XDG_CONFIG_HOME=str(store),
        )
        process.url = self.environment["REVIEWSITE_URL"]
        process.certificate = str(store / "caddy/pki/authorities/local/root.crt")

        def answers():
            with suppress(OSError):
                return Visitor(process.url, certificate=process.certificate).get("/healthz").ok

        process.wait_until(answers, "its certificate")
        return process

    def start(self, program, *arguments, **variables):
        process = Process(
            self._resolve(program, *arguments),
            log=self.folder / f"{Path(program).name}-{next(self._numbers)}",
            cwd=self.folder,
            env=self.environment | {"PYTHONUNBUFFERED": "1", "WEB_CONCURRENCY": "2"} | variables,
        )
        self.processes.append(process)
        return process

    @contextmanager
    def attached(self, secret_key=SECRET_KEY):
        """Point this thread's models and services at the site's database."""
        if self.database_url:
            database = parsers.database_url(self.database_url)
        else:
            database = {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": self.data / "reviewsite.sqlite3",
                "OPTIONS": {"timeout": PATIENCE, "transaction_mode": "IMMEDIATE"},
            }
        own = connections["default"]
        connections["default"] = ConnectionHandler({"default": database})["default"]
        ContentType.objects.clear_cache()
        try:
            with override_settings(DATA_DIR=self.data, SECRET_KEY=secret_key):
                yield
        finally:
            connections["default"].close()
            connections["default"] = own
            ContentType.objects.clear_cache()

    def close(self):
        for process in self.processes:
            process.stop()

    @property
    def output(self):
        return "\n".join(f"$ {shlex.join(p.arguments)}\n{p.output}" for p in self.processes)

    def _resolve(self, program, *arguments):
        if Path(program).is_absolute():
            start = [program]
        elif self.programs:
            start = [self.programs / program]
        elif program == "reviewsite":
            start = [sys.executable, ROOT / "manage.py"]
        else:
            start = [sys.executable, "-m", program]
        return [str(part) for part in (*start, *arguments)]
