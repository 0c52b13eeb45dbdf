"""Fixtures for tests of real processes. A failing test prints what its processes said."""

import shutil
from contextlib import closing, contextmanager
from itertools import count

import pytest

from tests.processes.servers import PostgreSQL, Redis
from tests.processes.site import HURRIED, SECRET_KEY, Site

_numbers = count(1)


@pytest.fixture
def new_site(tmp_path, django_db_blocker):
    """Makes sites with no data, each in a folder of its own."""
    sites = []

    def new(**options):
        sites.append(Site(tmp_path / f"site-{len(sites)}", **options))
        return sites[-1]

    with django_db_blocker.unblock():
        yield new
    for site in sites:
        site.close()
        print(site.output)  # noqa: T201


@pytest.fixture(scope="session")
def postgresql(tmp_path_factory):
    with closing(PostgreSQL()) as server:
        url = server.create_database("migrated")
        Site(tmp_path_factory.mktemp("migrated"), DATABASE_URL=url).command("migrate")
        yield server


@pytest.fixture
def redis(tmp_path):
    with closing(Redis(tmp_path)) as server:
        yield server


@pytest.fixture
def production(postgresql, redis, new_site):
    """A migrated site on PostgreSQL and Redis, with nothing running yet."""
    url = postgresql.create_database(f"site_{next(_numbers)}", template="migrated")
    site = new_site(
        DATABASE_URL=url, REDIS_URL=redis.url, REVIEWSITE_SECRET_KEY=SECRET_KEY, **HURRIED
    )
    with _verified_afterwards(site):
        yield site


@pytest.fixture(scope="session")
def migrated_data(tmp_path_factory):
    """A data folder to copy, since migrating takes seconds."""
    site = Site(tmp_path_factory.mktemp("migrated"), REVIEWSITE_SECRET_KEY=SECRET_KEY)
    site.command("migrate")
    return site.data


@pytest.fixture
def embedded(migrated_data, new_site):
    """A migrated site on SQLite, with nothing running yet."""
    site = new_site(REVIEWSITE_SECRET_KEY=SECRET_KEY, **HURRIED)
    shutil.copytree(migrated_data, site.data, dirs_exist_ok=True)
    with _verified_afterwards(site):
        yield site


@contextmanager
def _verified_afterwards(site):
    with site.attached():
        yield
    assert site.command("verify").startswith("No differences.")
