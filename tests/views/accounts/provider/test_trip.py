"""To the provider and back, and what stands in the way."""

import socket
import time

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core import mail
from django.test import Client

from rankings.models.token import ApiToken
from rankings.services.moderation.suspensions import suspend_account
from rankings.services.people.identities import Identity, join_identity
from reviewsite.accounts.models import User
from tests.factories import PASSWORD, run_jobs
from tests.views.accounts.steps import (
    ask_for_link,
    finish_sign_up,
    is_signed_in,
    link_in_last_mail,
    sign_in,
    sign_up,
    signed_in_as,
)

START = "/accounts/oidc/login/"


@pytest.fixture
def robin():
    identity = Identity("robin", "robin@uni.example", provider_verified=True)
    return join_identity(identity=identity, display_name="Robin")


@pytest.fixture
def silent_provider(settings):
    """It takes connections, and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        settings.OIDC_URL = f"http://127.0.0.1:{server.getsockname()[1]}"
        settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.05
        yield server


def confirm(client, provider, asked, subject="robin"):
    assert asked.url.startswith("/accounts/oidc/confirm/")
    return provider.visit(client, subject, client.get(asked.url).context["onward"])


@pytest.mark.parametrize("page", ["login", "signup"])
def test_both_entrances_offer_the_provider_and_keep_the_way_back(client, page):
    text = client.get(f"/accounts/{page}/?next=/about/").text
    assert f'href="{START}?next=%2Fabout%2F"' in text
    assert "Sign in with UniID" in text


def test_the_way_back_stays_on_this_site(client, provider, robin):
    back = provider.answer(client.get(f"{START}?next=https://other.example/").url, sub="robin")
    assert client.get(back).url == "/"


def test_an_answer_works_only_in_the_browser_that_asked(client, provider, robin):
    back = provider.answer(client.get(START).url, sub="robin")
    assert (other := Client()).get(back).status_code == 400
    assert not is_signed_in(other)


def test_a_suspension_holds(client, provider, robin, admin_user):
    suspend_account(user=robin, reason="spam", by=admin_user)
    assert provider.visit(client, "robin").status_code == 403
    assert not is_signed_in(client)


def test_a_second_factor_is_asked_for(client, provider, robin):
    TOTP.activate(robin, generate_totp_secret())
    assert provider.visit(client, "robin").wsgi_request.path == "/accounts/2fa/authenticate/"
    assert not is_signed_in(client)


def test_trips_count_as_sign_ins(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"SIGN_IN": (1, 600)}
    assert [client.get(START).status_code for _ in range(2)] == [302, 429]


def test_a_members_only_site_lets_a_newcomer_through(client, provider, settings):
    settings.MEMBERS_ONLY = True
    provider.visit(client, "sam")
    finish_sign_up(client, client.get(ask_for_link(client, "sam@uni.example"), follow=True))
    assert client.get("/").status_code == 200


def test_a_silent_provider_is_waited_for_once(client, silent_provider):
    for _ in range(2):
        page = client.get(START)
        assert (page.status_code, "UniID is not answering" in page.text) == (503, True)
    silent_provider.setblocking(False)
    silent_provider.accept()[0].close()
    with pytest.raises(BlockingIOError):
        silent_provider.accept()


def test_a_wrong_provider_address_is_explained_in_the_log(client, provider, settings, caplog):
    settings.OIDC_URL += "/typo"
    assert client.get(START).status_code == 503
    assert "404" in caplog.text


def test_the_site_proves_itself_with_its_secret(client, provider, settings, robin, caplog):
    settings.OIDC_CLIENT_ID, secret = provider.register("http://testserver/accounts/oidc/callback/")
    assert provider.visit(client, "robin").status_code == 503
    assert "invalid_client" in caplog.text
    settings.OIDC_CLIENT_SECRET = secret
    provider.visit(client, "robin")
    assert signed_in_as(client) == robin


def test_someone_who_cancels_can_try_again(client):
    state = client.get(f"{START}?next=/about/").url.partition("state=")[2].partition("&")[0]
    page = client.get("/accounts/oidc/callback/", {"state": state, "error": "access_denied"})
    assert "cancelled" in page.text
    assert f"{START}?next=%2Fabout%2F" in page.text


def test_the_provider_stands_in_for_the_password_when_an_account_is_deleted(
    client, provider, robin
):
    client.force_login(robin)
    asked = client.post("/accounts/delete/")
    assert confirm(client, provider, asked, subject="sam").status_code == 403
    assert User.objects.exists()
    confirm(client, provider, asked)
    assert not User.objects.exists()
    assert not is_signed_in(client)


def test_an_old_sign_in_at_the_provider_confirms_nothing(client, provider, robin):
    provider.enrol("robin", email=robin.email, auth_time=int(time.time()) - 3600)
    provider.visit(client, "robin")
    assert signed_in_as(client) == robin
    page = confirm(client, provider, client.post("/accounts/delete/"))
    assert (page.status_code, "did not ask you to sign in again" in page.text) == (403, True)
    assert User.objects.exists()


def test_one_confirmation_serves_for_a_token_and_a_change_of_address(client, provider, robin):
    client.force_login(robin)
    asked = client.post("/accounts/tokens/", {"name": "Script", "days": 30})
    assert not ApiToken.objects.exists()
    assert "rs_" in confirm(client, provider, asked).text
    assert ApiToken.objects.get().name == "Script"
    client.post("/accounts/email/", {"email": "rob@uni.example", "action_add": ""})
    client.post(link_in_last_mail())
    assert signed_in_as(client).email == "rob@uni.example"


def test_staff_without_a_password_can_set_up_the_second_factor(client, provider, robin, settings):
    settings.STAFF_NEED_SECOND_FACTOR = True
    User.objects.update(is_staff=True)
    provider.visit(client, "robin")
    page = confirm(client, provider, client.get(client.get("/admin/").url))
    assert (page.status_code, page.wsgi_request.path) == (200, "/accounts/2fa/totp/activate/")


def test_staff_without_a_password_get_one_while_it_is_down(
    client, robin, settings, silent_provider
):
    settings.OIDC_ONLY = True
    User.objects.update(is_staff=True)
    client.post("/accounts/password/reset/", {"email": robin.email})
    form = client.get(link_in_last_mail()).url
    client.post(form, {"password1": PASSWORD, "password2": PASSWORD})
    sign_in(client, robin.email)
    assert signed_in_as(client) == robin


def test_in_place_of_passwords_it_leaves_them_to_staff(
    settings, visitor, admin_user, silent_provider
):
    settings.OIDC_ONLY = True
    assert 'type="password"' not in Client().get("/accounts/signup/").text
    sign_up(Client())
    assert User.objects.count() == 2
    for user in (visitor, admin_user):
        Client().post("/accounts/password/reset/", {"email": user.email})
        sign_in(client := Client(), user.email)
        assert is_signed_in(client) == user.is_staff
    run_jobs()
    assert [message.to for message in mail.outbox] == [[admin_user.email]]


def test_in_place_of_passwords_an_earlier_link_signs_nobody_in(client, settings):
    sign_up(client)
    settings.OIDC_ONLY = True
    assert "Sign in with UniID" in client.post(link_in_last_mail()).text
    assert not is_signed_in(client)
