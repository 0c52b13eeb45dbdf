import gc
from io import StringIO
from unittest import mock

import pytest
from django.core.management import call_command
from django.template import Context
from django.test.signals import template_rendered
from django.test.testcases import QuietWSGIRequestHandler
from hypothesis import settings
from jinja2 import Template

from rankings.caching.results import _Slot, forget_everything
from rankings.services.catalogue.categories import create_category
from reviewsite import ratelimits
from reviewsite.outages import provider_outage, queue_outage, redis_outage
from tests.factories import make_user

pytest_plugins = ["tests.mailing", "tests.processes.fixtures", "tests.provider"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

# Or `live_server` would hold back each body for 40 ms, until its headers are acknowledged.
QuietWSGIRequestHandler.disable_nagle_algorithm = True

gc.set_threshold(50_000, 20, 100)  # The defaults cost a quarter of the time to load the tests.


def pytest_collection_finish():
    """Spare the garbage collector all that is loaded by now, which stays to the end."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def _tell_the_client_what_jinja_renders():
    """Django does this only for its own engine. It fills `response.context`."""
    render = Template.render

    def tell_and_render(template, names):
        template_rendered.send(template, template=template, context=Context(names))
        return render(template, names)

    with mock.patch.object(Template, "render", tell_and_render):
        yield


@pytest.fixture(autouse=True)
def _forget_the_last_test():
    forget_everything()
    ratelimits._storage().reset()
    provider_outage.until = queue_outage.until = redis_outage.until = 0


@pytest.fixture(autouse=True)
def _keep_the_frame(monkeypatch):
    """Or it could expire in a slow test, and add its queries to those that are counted."""
    recall = _Slot.recall
    monkeypatch.setattr(
        _Slot,
        "recall",
        lambda slot, stamp, work, seconds: recall(slot, stamp, work, max(seconds, 3600)),
    )


@pytest.fixture
def colleges(db):
    return create_category("colleges")


@pytest.fixture
def visitor(db):
    return make_user("Visitor")


@pytest.fixture
def admin_user(db):
    """Replaces pytest-django's, so `admin_client` signs in as this one."""
    return make_user("Owner", is_staff=True, is_superuser=True)


@pytest.fixture
def command(db, monkeypatch):
    """Run a command as it is typed. Returns its standard output and standard error."""
    # This database is migrated. Tests with real processes meet new and outdated ones.
    monkeypatch.setattr("rankings.management.base._pending_migrations", lambda: False)

    def run(*arguments):
        out, err = StringIO(), StringIO()
        call_command(*map(str, arguments), stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    return run
