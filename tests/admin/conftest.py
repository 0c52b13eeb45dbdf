import pytest
from django.test import Client
from django.urls import reverse

from rankings.models import Review
from rankings.queries.moderation.as_shown import version_of
from tests.roles import make_staff


@pytest.fixture
def act(admin_client):
    """Choose an action on a list and confirm it. Returns the page that follows."""

    def act_(action, rows, *, client=admin_client, **answers):
        address = reverse(f"admin:rankings_{rows[0]._meta.model_name}_changelist")
        chosen = {"action": action, "_selected_action": [row.pk for row in rows]}
        chosen["shown"] = [version_of(row) for row in rows if isinstance(row, Review)]
        return client.post(address, {**chosen, "post": "yes", **answers}, follow=True)

    return act_


@pytest.fixture
def client_of(db):
    def client_of_(role):
        client = Client()
        client.force_login(make_staff(role))
        return client

    return client_of_
