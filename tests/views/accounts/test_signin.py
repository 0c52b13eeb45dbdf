import time

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.core import mail
from django.test import Client

from rankings.models import Job
from rankings.services.moderation.suspensions import suspend_account
from rankings.services.people.tokens import create_token
from tests.factories import PASSWORD, make_user, run_jobs
from tests.views.accounts.steps import is_signed_in, link_in_last_mail, sign_in, sign_up

pytestmark = pytest.mark.django_db


def code(secret, periods_on=0):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30 + periods_on))


def turn_on_second_factor(client):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    client.post("/accounts/2fa/totp/activate/", {"code": code(secret)})
    return secret


def test_ten_wrong_passwords_stop_even_the_right_one(client, visitor):
    tries = [sign_in(client, visitor.email, "wrong").status_code for _ in range(10)]
    refused = sign_in(client, visitor.email.upper(), REMOTE_ADDR="192.0.2.9")
    assert (tries, refused.status_code, refused["Retry-After"]) == ([200] * 10, 429, "600")
    assert visitor.email.upper() in refused.text
    assert not is_signed_in(client)


def test_a_class_behind_one_address_signs_up_and_mistypes():
    for number in range(35):
        email = f"pupil{number}@example.com"
        assert sign_up(Client(), email=email).status_code == 302
        assert sign_in(Client(), email, "wrong").status_code == 200


def test_past_the_networks_limit_sign_up_keeps_what_was_typed(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"SIGN_UP": (1, 600)}
    sign_up(Client())
    forwarded = Client(headers={"X-Forwarded-For": "192.0.2.1"})  # No proxy is trusted.
    refused = sign_up(forwarded, display_name="Sam", email="sam@example.com")
    assert refused.status_code == 429
    assert 590 < int(refused["Retry-After"]) <= 600
    for kept in ('value="Sam"', 'value="sam@example.com"', "Try again in 10 minutes"):
        assert kept in refused.text
    assert PASSWORD not in refused.text
    assert sign_up(Client(REMOTE_ADDR="192.0.2.1"), email="sam@example.com").status_code == 302


def test_past_the_networks_limit_the_password_is_not_tried(client, settings, visitor):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"SIGN_IN": (0, 600)}
    refused = sign_in(client, visitor.email, "wrong")
    assert refused.status_code == 429
    assert "do not match" not in refused.text


def test_a_reset_changes_the_password_and_leaves_no_link_or_token(client, visitor):
    create_token(user=visitor, name="Script", days=30)
    client.post("/accounts/password/reset/", {"email": visitor.email})
    form = client.get(link_in_last_mail()).url
    client.post(form, {"password1": "a new pass phrase", "password2": "a new pass phrase"})
    sign_in(client, visitor.email, "a new pass phrase")
    assert is_signed_in(client)
    assert not visitor.api_tokens.exists()
    assert Job.objects.get(kind=Job.Kind.MAIL).arguments == {}


def test_a_public_site_without_mail_never_prints_a_reset_link(client, visitor, settings):
    settings.IS_PUBLIC = True
    client.post("/accounts/password/reset/", {"email": visitor.email})
    run_jobs()
    assert mail.outbox == []


def test_a_new_address_takes_over_once_it_is_verified(client, visitor, public):
    client.force_login(visitor)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post("/accounts/email/", {"email": "new@example.com", "action_add": ""})
    assert "Cancel the change" in client.get("/accounts/email/").text
    client.post(link_in_last_mail())
    visitor.refresh_from_db()
    assert visitor.email == "new@example.com"


def test_only_the_right_password_learns_why_an_account_is_suspended(client, visitor, admin_user):
    suspend_account(user=visitor, reason="spam", by=admin_user)
    assert "suspended" not in sign_in(client, visitor.email, "wrong").text
    assert "Reason: Spam or advertising" in sign_in(client, visitor.email).text
    assert not is_signed_in(client)


def test_a_second_factor_is_stored_encrypted_and_guards_the_admin_too(admin_client, admin_user):
    secret = turn_on_second_factor(admin_client)
    assert secret not in str(Authenticator.objects.get(type="totp").data)

    client = Client()
    direct = client.post("/admin/login/", {"username": admin_user.email, "password": PASSWORD})
    assert direct.url.startswith("/accounts/login/")
    assert sign_in(client, admin_user.email).url == "/accounts/2fa/authenticate/"
    assert not is_signed_in(client)
    client.post("/accounts/2fa/authenticate/", {"code": code(secret, 1)})
    assert client.get("/admin/").status_code == 200


def test_guessing_codes_is_limited(admin_client, admin_user):
    secret = turn_on_second_factor(admin_client)
    client = Client()
    sign_in(client, admin_user.email)
    guesses = ["12345678"] * 10 + [code(secret, 1)]
    answers = [client.post("/accounts/2fa/authenticate/", {"code": guess}) for guess in guesses]
    assert [answer.status_code for answer in answers] == [200] * 10 + [429]


def test_staff_can_be_required_to_have_a_second_factor(admin_client, admin_user, settings):
    settings.STAFF_NEED_SECOND_FACTOR = True
    for address in ("/admin/", "/staff/moderation/"):
        assert admin_client.get(address).url == "/accounts/2fa/totp/activate/"
    assert not admin_user.has_perm("rankings.change_entity")
    assert not make_user().lacks_required_second_factor
    turn_on_second_factor(admin_client)
    assert admin_client.get("/staff/moderation/").status_code == 200
