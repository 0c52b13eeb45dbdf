from contextlib import contextmanager
from unittest.mock import Mock

import pytest
from django.db import IntegrityError, OperationalError, connection

from rankings.models import Review
from rankings.queries.moderation.as_shown import version_of
from rankings.services.jobs.sweep import sweep
from rankings.services.people.accounts import delete_account
from rankings.views.staff.moderation.decisions import decide
from tests.factories import make_entity, make_user
from tests.roles import make_moderator
from tests.services.moderating import write

pytestmark = pytest.mark.django_db


@contextmanager
def database_away():
    def fail(*_):
        raise OperationalError("the database system is shutting down")

    with connection.execute_wrapper(fail):
        yield


def test_health_is_told_to_a_load_balancer_that_knows_no_host_name_or_tls(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/healthz", HTTP_HOST="web").json() == {"database": "ok", "jobs": "stalled"}
    sweep()
    response = client.get("/healthz", HTTP_HOST="web")
    assert (response.status_code, response.json()) == (200, {"database": "ok", "jobs": "ok"})


def test_without_the_database_everything_asks_to_try_again(admin_client):
    admin_client.raise_request_exception = False
    paths = ["/", "/api/v1/rankings/colleges/live/", "/healthz", "/admin/", "/no-such-page/"]
    with database_away():
        page, api, *others = map(admin_client.get, paths)
    assert {response.status_code for response in [page, api, *others]} == {503}
    assert page["Retry-After"] == "10"
    assert "try again" in page.text.lower()
    assert api.json()["errors"][0]["code"] == "unavailable"


@pytest.mark.parametrize("address", ["/search/?q=a%00b", "/rankings/a%00/", "/admin/?x=%00"])
def test_a_nul_byte_in_an_address_is_refused(admin_client, address):
    assert admin_client.get(address).status_code == 400


def test_the_api_refuses_a_nul_byte_in_its_own_shape(client):
    assert client.get("/api/v1/?q=%00").json()["errors"][0]["code"] == "invalid"


@pytest.mark.parametrize(
    ("proxies", "header", "is_limited"),
    [
        (1, "198.51.100.{n}, 192.0.2.1", True),
        (1, "192.0.2.{n}", False),
        (2, "198.51.100.{n}, 192.0.2.1, 203.0.113.{n}", True),
        (2, "192.0.2.{n}, 203.0.113.1", False),
        # More proxies are stated than the request passed through.
        (2, "192.0.2.1", True),
        (2, "192.0.2.{n}", False),
        (3, "198.51.100.{n}, 192.0.2.1", True),
    ],
)
def test_sign_ins_are_counted_by_the_address_that_a_proxy_wrote(
    client, settings, proxies, header, is_limited
):
    settings.TRUSTED_PROXIES = proxies
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"SIGN_IN": (1, 600)}
    statuses = [
        client.post("/accounts/login/", headers={"X-Forwarded-For": header.format(n=n)}).status_code
        for n in (1, 2)
    ]
    assert statuses == [200, 429 if is_limited else 200]


@pytest.mark.django_db(transaction=True)
def test_someone_whose_account_goes_during_their_write_is_signed_out(client, colleges, monkeypatch):
    moderator, review = make_moderator("Moderator"), write(make_user(), make_entity(colleges))
    client.force_login(moderator)

    def delete_and_decide(*arguments, **keywords):
        delete_account(user=moderator)
        return decide(*arguments, **keywords)

    monkeypatch.setattr("rankings.views.staff.moderation.pages.decide", delete_and_decide)
    form = {"action": "hide", "reason": "abuse", "selected": review.pk, "shown": version_of(review)}
    page = client.post("/staff/moderation/", form, follow=True)
    assert page.redirect_chain == [("/accounts/login/", 302)]
    assert "Your account has been deleted." in page.text
    assert Review.objects.visible().get() == review


def test_another_broken_constraint_is_still_an_error(admin_client, monkeypatch):
    monkeypatch.setattr(
        "rankings.views.staff.moderation.pages.decide", Mock(side_effect=IntegrityError)
    )
    with pytest.raises(IntegrityError):
        admin_client.post("/staff/moderation/")
