import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from rankings.models import ApiToken
from rankings.services.moderation.suspensions import reinstate_account, suspend_account
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal
from tests.api.calls import API, caller, problems, token_for
from tests.factories import PASSWORD, make_user

PAGE = "/accounts/tokens/"
ME = f"{API}/me/"
FOR_STAFF = f"{API}/categories/colleges/comparison/"


@pytest.fixture
def browser(client, visitor):
    client.force_login(visitor)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


def secret_on(response):
    found = re.search(r"rs_[0-9a-f]{64}", response.text)
    return found and found[0]


def ask(secret, address=ME):
    return caller().get(address, headers={"Authorization": f"Bearer {secret}"})


def test_a_token_is_shown_once_stored_hashed_and_revoked(browser):
    response = browser.post(PAGE, {"name": "Script", "days": 7})
    secret = secret_on(response)
    assert "no-store" in response["Cache-Control"]
    assert secret_on(browser.get(PAGE)) is None
    assert secret[3:] not in f"{ApiToken.objects.values().get()} {dict(browser.session)}"
    assert ask(secret).json()["display_name"] == "Visitor"
    assert "Last used" in browser.get(PAGE).text

    browser.post(f"{PAGE}{ApiToken.objects.get().pk}/revoke/")
    assert problems(ask(secret)) == (401, (None, "authentication_failed"))


def test_a_token_expires_and_frees_its_name(browser):
    form = {"name": "Script", "days": 7}
    secret = secret_on(browser.post(PAGE, form))
    assert "already have a token of that name" in browser.post(PAGE, form).text
    for days, status in [(6.9, 200), (7.1, 401)]:
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            assert ask(secret).status_code == status
    ApiToken.objects.update(expires_at=timezone.now())
    assert secret_on(browser.post(PAGE, form))


def test_an_account_holds_twenty(browser, visitor):
    for _ in range(20):
        token_for(visitor)
    assert "Revoke one first" in browser.post(PAGE, {"name": "Script", "days": 7}).text


def test_making_one_asks_for_the_password_again(client, visitor):
    client.force_login(visitor)
    confirm = client.post(PAGE, {"name": "Script", "days": 7}).url
    assert not ApiToken.objects.exists()
    assert secret_on(client.post(confirm, {"password": PASSWORD}))


def test_nobody_revokes_anothers_token(browser):
    secret = token_for(make_user())
    browser.post(f"{PAGE}{ApiToken.objects.get().pk}/revoke/")
    assert ask(secret).status_code == 200


def test_suspension_stops_tokens_for_good(visitor, admin_user):
    secret = token_for(visitor)
    suspend_account(user=visitor, reason="spam", by=admin_user)
    assert ask(secret).status_code == 401
    reinstate_account(user=visitor, by=admin_user)
    assert ask(secret).status_code == 401


def test_an_inactive_account_has_no_working_token(visitor):
    secret = token_for(visitor)
    User.objects.update(is_active=False)
    assert ask(secret).status_code == 401


@pytest.mark.parametrize(
    "header", ["", "Token a", "Bearer", "Bearer a b", "Bearer \xe9", "Bearer \0"]
)
def test_a_bad_header_is_a_401(anyone, header):
    response = anyone.get(ME, headers={"Authorization": header})
    assert (problems(response)[0], response["WWW-Authenticate"]) == (401, "Bearer")


def test_a_session_writes_only_with_its_csrf_token(anyone, visitor, elm):
    anyone.force_login(visitor)
    assert anyone.get(ME).json() == {"display_name": "Visitor", "token": None}
    address, review = f"{API}/entities/{elm.pk}/my-review/", {"rating": 5}
    assert problems(anyone.put(address, review)) == (403, (None, "permission_denied"))
    anyone.get(PAGE)
    csrf = {"X-CSRFToken": anyone.cookies["csrftoken"].value}
    assert anyone.put(address, review, headers=csrf).status_code == 201


def test_a_promotion_gives_earlier_tokens_no_power(browser, colleges):
    secret = secret_on(browser.post(PAGE, {"name": "Old", "days": 7, "for_staff": "on"}))
    User.objects.update(is_staff=True, is_superuser=True)
    assert ask(secret, FOR_STAFF).status_code == 403
    secret = secret_on(browser.post(PAGE, {"name": "New", "days": 7, "for_staff": "on"}))
    assert ask(secret, FOR_STAFF).status_code == 200
    User.objects.update(is_staff=False)
    assert ask(secret, FOR_STAFF).status_code == 403


def test_a_token_is_no_way_round_a_required_second_factor(admin_user, colleges, settings):
    before = token_for(admin_user, for_staff=True)
    settings.STAFF_NEED_SECOND_FACTOR = True
    assert ask(before, FOR_STAFF).status_code == 403
    with pytest.raises(Refusal, match="two-factor"):
        token_for(User.objects.get(), for_staff=True)
    factor = admin_user.authenticator_set.create(type="totp", data={})
    after = token_for(User.objects.get(), for_staff=True)
    assert [ask(secret, FOR_STAFF).status_code for secret in (before, after)] == [403, 200]
    factor.delete()
    assert ask(after, FOR_STAFF).status_code == 403
