"""Whoever signs up, in whatever order, the account goes to the one who reads the mailbox."""

import pytest
from django.core import mail
from django.test import Client

from rankings.services.moderation.suspensions import suspend_account
from rankings.services.people.tokens import create_token
from reviewsite.accounts.models import User
from tests.factories import PASSWORD, run_jobs
from tests.views.accounts.steps import is_signed_in, link_in_last_mail, sign_in, sign_up
from tests.views.accounts.test_signin import turn_on_second_factor

pytestmark = pytest.mark.usefixtures("public")

EMAIL = "robin@example.com"
OWN, STRANGERS = "what Robin chose", "what a stranger chose"
CHOSEN = {"display_name": "Robin", "password1": OWN, "password2": OWN}


def owner_signs_up(client):
    return sign_up(client, password1=OWN, next="/search/")


def stranger_signs_up():
    sign_up(client := Client(), display_name="Stranger", password1=STRANGERS)
    return client


def opens(email, password):
    sign_in(client := Client(), email, password)
    return is_signed_in(client)


def ask_for_reset(client, email=EMAIL):
    client.post("/accounts/password/reset/", {"email": email})
    return link_in_last_mail()


def ask_for_change(client, user):
    client.force_login(user)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post("/accounts/email/", {"email": EMAIL, "action_add": ""})
    return link_in_last_mail()


def assert_robin_alone_has_it(client):
    assert is_signed_in(client)
    assert User.objects.get(email=EMAIL).display_name == "Robin"
    assert (opens(EMAIL, OWN), opens(EMAIL, STRANGERS)) == (True, False)


@pytest.mark.parametrize("pause", [0, 200])
@pytest.mark.parametrize("owner_is_first", [True, False])
def test_of_two_sign_ups_the_one_who_opens_the_link_wins(
    client, time_machine, owner_is_first, pause
):
    time_machine.move_to("2026-05-16 12:00")
    steps = [stranger_signs_up, lambda: owner_signs_up(client)]
    for step in reversed(steps) if owner_is_first else steps:
        step()
        time_machine.shift(pause)
    assert client.post(link_in_last_mail()).url == "/search/"
    assert len(mail.outbox) == (2 if pause else 1)
    assert_robin_alone_has_it(client)


def test_a_second_sign_up_in_one_browser_replaces_the_first(client):
    sign_up(client, display_name="Typo", password1=STRANGERS)
    owner_signs_up(client)
    client.post(link_in_last_mail())
    assert_robin_alone_has_it(client)


def test_in_another_browser_the_link_verifies_nothing_until_a_password_is_chosen(client):
    stranger = stranger_signs_up()
    link = link_in_last_mail()
    assert "password1" in client.post(link).context["form"].errors
    assert not opens(EMAIL, STRANGERS)
    client.post(link, CHOSEN)
    assert_robin_alone_has_it(client)
    assert stranger.post(link).status_code == 404
    assert "no longer works" in client.get(link).text


def test_a_sign_up_for_another_address_or_of_long_ago_is_not_used(client, time_machine):
    time_machine.move_to("2026-05-16 12:00")
    owner_signs_up(client)
    link = link_in_last_mail()
    sign_up(other := Client(), email="sam@example.com")
    assert "form" in other.get(link).context
    assert "form" not in client.get(link).context
    time_machine.shift(3601)
    assert "form" in client.get(link).context


def test_a_reset_verifies_the_address_and_ends_the_sign_up_link(client):
    stranger = stranger_signs_up()
    first_link = link_in_last_mail()
    client.post(client.get(ask_for_reset(client)).url, CHOSEN)
    assert_robin_alone_has_it(client)
    assert stranger.post(first_link).status_code == 404


def test_one_who_signed_up_before_the_site_was_public_is_shut_out(client, settings):
    settings.IS_PUBLIC = False
    stranger = stranger_signs_up()
    create_token(user=User.objects.get(), name="Script", days=30)
    settings.IS_PUBLIC = True
    owner_signs_up(client)
    client.post(link_in_last_mail())
    assert_robin_alone_has_it(client)
    assert stranger.get("/accounts/email/").status_code == 302
    assert not User.objects.get().api_tokens.exists()


def test_the_link_does_not_get_past_a_second_factor(client, settings):
    settings.IS_PUBLIC = False
    sign_up(first := Client())
    turn_on_second_factor(first)
    settings.IS_PUBLIC = True
    owner_signs_up(client)
    assert client.post(link_in_last_mail()).url == "/accounts/2fa/authenticate/"
    assert not is_signed_in(client)


def test_a_change_of_address_is_verified_only_from_inside_the_account(client, visitor):
    link = ask_for_change(Client(), visitor)
    assert "Sign in to change your address" in client.post(link, CHOSEN).text
    assert not User.objects.filter(email=EMAIL).exists()
    sign_in(client, visitor.email)
    client.post(link)
    assert User.objects.get(email=EMAIL) == visitor


def test_asking_to_change_to_an_address_neither_takes_it_nor_opens_the_account(
    client, visitor, time_machine
):
    time_machine.move_to("2026-05-16 12:00")
    ask_for_change(Client(), visitor)
    assert ask_for_reset(client, EMAIL) == "/accounts/signup/"
    time_machine.shift(200)
    owner_signs_up(client)
    client.post(link_in_last_mail())
    assert_robin_alone_has_it(client)
    assert not opens(EMAIL, PASSWORD)
    assert opens(visitor.email, PASSWORD)


def test_a_suspended_person_is_not_told_that_they_have_no_account(client, visitor, admin_user):
    suspend_account(user=visitor, reason="spam", by=admin_user)
    run_jobs()
    assert "/reset/key/" in ask_for_reset(client, visitor.email)


def test_in_the_pause_the_pages_are_the_same_and_claim_no_mail(client, visitor):
    emails = [EMAIL, EMAIL, visitor.email, visitor.email]
    pages = {(c := Client()).get(sign_up(c, email=email).url).text for email in emails}
    refused = sign_in(client, EMAIL).text
    run_jobs()
    assert len(mail.outbox) == 2
    [page] = pages
    assert "at most once in three minutes" in page
    assert " sent " not in page + refused


def test_a_site_that_cannot_send_mail_offers_no_link_to_a_new_address(client, visitor, settings):
    settings.HAS_MAIL_SERVER = False
    client.force_login(visitor)
    page = client.get("/accounts/email/").text
    assert "cannot send mail" in page
    assert "Send a link" not in page


def test_a_reset_link_that_no_longer_works_offers_another(client, public):
    page = client.get("/accounts/password/reset/key/1-expired/")
    assert 'href="/accounts/password/reset/"' in page.text
