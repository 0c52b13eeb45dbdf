from datetime import timedelta

import pytest

from tests.factories import PASSWORD
from tests.views.accounts.steps import sign_in, sign_up


def refusal(response):
    return response.status_code, response.get("Retry-After")


@pytest.mark.parametrize(
    ("address", "field"),
    [
        ("/accounts/reauthenticate/", "password"),
        ("/accounts/delete/", "password"),
        ("/accounts/2fa/totp/activate/", "code"),
    ],
)
def test_guessing_is_refused_for_ten_minutes_on_every_page(
    client, visitor, time_machine, address, field
):
    time_machine.move_to("2026-03-01")
    sign_in(client, visitor.email)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.get(address)
    time_machine.shift(timedelta(minutes=1))  # Past the limit on confirmations.
    assert [client.post(address, {field: "wrong"}).status_code for _ in range(10)] == [200] * 10
    time_machine.shift(timedelta(minutes=1))
    refused = client.post(address, {field: PASSWORD})
    assert refusal(refused) == (429, "600")
    assert "Try again in 10 minutes" in refused.text


def test_guessing_through_sign_up_is_refused_too(client, visitor):
    for _ in range(10):
        sign_in(client, visitor.email, "wrong")
    refused = sign_up(client, email=visitor.email)
    assert refusal(refused) == (429, "600")
    assert 'value="Robin"' in refused.text


def test_the_sixth_reset_in_an_hour_keeps_the_address(client, db):
    answers = [client.post("/accounts/password/reset/", {"email": "a@b.org"}) for _ in range(6)]
    assert [refusal(answer) for answer in answers] == [(302, None)] * 5 + [(429, "3600")]
    assert 'value="a@b.org"' in answers[-1].text


def test_the_sixth_change_of_password_in_a_minute_says_when_to_try_again(client, visitor):
    sign_in(client, visitor.email)
    answers = [client.post("/accounts/password/change/", {"oldpassword": "x"}) for _ in range(6)]
    assert [refusal(answer) for answer in answers] == [(200, None)] * 5 + [(429, "60")]
    assert "Try again in 1 minute" in answers[-1].text
