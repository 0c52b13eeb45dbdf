import pytest

from tests.analysed import make_neighborhoods
from tests.factories import make_user


@pytest.fixture(autouse=True)
def _skip_drawing(monkeypatch):
    """Drawing takes most of a page's time. The chart and browser tests do it."""
    monkeypatch.setattr("rankings.charts.chart._render", lambda spec: "<svg></svg>")


@pytest.fixture
def neighborhoods(db):
    return make_neighborhoods()


@pytest.fixture
def analyst(client, db):
    """A client that may look, and change nothing."""
    client.force_login(make_user(is_staff=True, permissions=["compare_methods"]))
    return client
