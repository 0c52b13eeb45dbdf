"""A throwaway site, on SQLite or on a PostgreSQL and a Redis of its own."""

import os
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import django

DATABASES = {"postgresql": "PostgreSQL", "sqlite": "SQLite"}


@contextmanager
def scratch_site(database):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # For this process alone.
    django.setup()
    from tests.processes.servers import PostgreSQL, Redis
    from tests.processes.site import SECRET_KEY, Site

    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="reviewsite-bench-")))
        variables = {"REVIEWSITE_SECRET_KEY": SECRET_KEY}
        if database == "postgresql":
            variables["DATABASE_URL"] = stack.enter_context(closing(PostgreSQL(durable=True))).url()
            variables["REDIS_URL"] = stack.enter_context(closing(Redis(folder))).url
        site = stack.enter_context(closing(Site(folder, **variables)))
        site.command("migrate")
        yield site


@contextmanager
def serving():
    """From inside a scratch site: start its web server and worker, and give the address."""
    with running() as (url, _):
        yield url


@contextmanager
def running(*further):
    """The same with further services. Also gives the last one's process, or on SQLite `serve`."""
    from tests.processes.site import Site

    with closing(Site(Path.cwd(), **os.environ)) as site:
        try:
            if site.database_url:
                *_, last = map(site.service, ["worker", "scheduler", *further])
            web = site.service("web") if site.database_url else (last := site.serve())
            yield web.url, last
        except Exception:
            print(site.output[-5000:], file=sys.stderr)
            raise


def run_in(site, module, *arguments):
    """Run a module under the site's settings, with its output shown as it comes."""
    command = [sys.executable, "-u", "-m", module, *map(str, arguments)]
    if subprocess.call(command, cwd=site.folder, env=site.environment):
        sys.exit(1)
