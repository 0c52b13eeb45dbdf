"""Which account an identity leads to."""

from datetime import timedelta

import pytest
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.test import Client
from django.utils import timezone

from rankings.models import Review
from rankings.services.people.identities import forget_identity
from reviewsite.accounts.models import User
from tests.factories import PASSWORD, make_entity
from tests.views.accounts.steps import (
    ask_for_link,
    finish_sign_up,
    is_signed_in,
    sign_in,
    sign_up,
    signed_in_as,
)


def member(email):
    return User.objects.create_user(email, PASSWORD, display_name="Old hand")


def test_a_newcomer_chooses_a_name_once_and_returns_to_their_page(client, provider, settings):
    settings.HAS_MAIL_SERVER = False  # The provider's word is enough.
    page = provider.visit(client, "robin", "/accounts/oidc/login/?next=/about/")
    assert "Roberta" not in page.text
    assert not User.objects.exists()
    assert finish_sign_up(client, page).url == "/about/"
    robin = signed_in_as(client)
    assert (robin.email, robin.display_name) == ("robin@uni.example", "Robin")
    assert (robin.has_verified_email(), robin.has_usable_password()) == (True, False)
    assert (SocialAccount.objects.get().extra_data, SocialToken.objects.count()) == ({}, 0)

    provider.enrol("robin", email="married.name@uni.example", email_verified=True)
    provider.visit(later := Client(), "robin")
    assert signed_in_as(later) == robin


def test_a_draft_is_posted_with_the_sign_up(client, provider, colleges):
    form = f"/reviews/write/{make_entity(colleges).pk}/"
    client.post(form, {"rating": 4, "text": "Good labs."})
    page = provider.visit(client, "robin", f"/accounts/oidc/login/?next={form}")
    assert "Good labs." in page.text
    finish_sign_up(client, page, review="post")
    assert Review.objects.values_list("text", "user__email").get() == (
        "Good labs.",
        "robin@uni.example",
    )


def test_the_rules_for_names_and_age_hold(client, provider):
    page = provider.visit(client, "robin")
    assert "Choose another" in finish_sign_up(client, page, display_name="M0derator").text
    born = f"{timezone.localdate().year - 10}-01-01"
    assert finish_sign_up(client, page, birth_date=born).status_code == 403
    assert finish_sign_up(client, provider.visit(client, "robin")).status_code == 403
    assert not User.objects.exists()


def test_an_outsider_cannot_join_even_with_a_mailed_link(client, provider, settings):
    settings.EMAIL_DOMAINS = ["college.example"]
    assert "an email address at college.example" in provider.visit(client, "robin").text
    client.get(ask_for_link(client, "robin@uni.example"))
    client.post("/accounts/oidc/signup/", {"display_name": "Robin", "birth_date": "1990-05-17"})
    assert not User.objects.exists()


def test_an_address_that_both_sides_verified_leads_to_its_account(client, provider):
    robin = member("robin@uni.example")
    provider.visit(client, "robin")
    assert signed_in_as(client) == robin
    assert signed_in_as(client).check_password(PASSWORD)


@pytest.mark.parametrize("is_public", [True, False])
def test_a_claimed_address_opens_no_account_until_its_link_is_opened(
    client, provider, settings, is_public
):
    settings.IS_PUBLIC = is_public
    sam = member("sam@uni.example")
    provider.visit(client, "sam")
    client.post("/accounts/oidc/signup/", {"display_name": "Sam", "birth_date": "1990-05-17"})
    link = ask_for_link(client, "sam@uni.example")
    assert not is_signed_in(client)
    client.get(link)
    assert signed_in_as(client) == sam
    assert client.get(link).url == "/"


def test_a_link_works_in_any_browser_but_only_for_who_asked_for_it(client, provider):
    provider.visit(client, "sam")
    link = ask_for_link(client, "sam@uni.example")
    start = f"/accounts/oidc/login/?next={link}"
    assert "/accounts/oidc/login/?next=" in provider.visit(other := Client(), "robin", start).text
    assert not is_signed_in(other)

    finish_sign_up(phone := Client(), provider.visit(phone, "sam", start))
    assert signed_in_as(phone).email == "sam@uni.example"


def test_a_link_lasts_three_days(client, provider, time_machine):
    provider.visit(client, "sam")
    link = ask_for_link(client, "sam@uni.example")
    time_machine.move_to(timezone.now() + timedelta(days=3, seconds=5))
    assert "over three days old" in client.get(link).text


def test_an_earlier_member_reaches_their_account_under_another_address(client, provider, settings):
    settings.OIDC_ONLY, settings.EMAIL_DOMAINS = True, ["uni.example"]
    robin = member("robin@example.com")
    assert "/accounts/oidc/address/" in provider.visit(client, "robin").text
    client.get(ask_for_link(client, "robin@example.com"))
    assert signed_in_as(client) == robin


def test_whoever_signed_up_first_with_the_address_is_shut_out(client, provider):
    sign_up(squatter := Client(), email="robin@uni.example", display_name="Squatter")
    finish_sign_up(client, provider.visit(client, "robin"))
    assert signed_in_as(client).display_name == "Robin"
    sign_in(squatter, "robin@uni.example")
    assert not is_signed_in(squatter)


def test_an_account_in_use_while_unverified_goes_only_to_the_reader_of_a_link(
    client, provider, settings
):
    settings.IS_PUBLIC = False
    provider.enrol("squatter", email="robin@uni.example")
    finish_sign_up(squatter := Client(), provider.visit(squatter, "squatter"))
    assert not signed_in_as(squatter).has_verified_email()

    settings.IS_PUBLIC = True
    finish_sign_up(client, provider.visit(client, "robin"))
    assert not is_signed_in(client)
    finish_sign_up(client, client.get(ask_for_link(client, "robin@uni.example"), follow=True))
    assert signed_in_as(client).socialaccount_set.get().uid == "robin"
    assert signed_in_as(squatter).is_anonymous


def test_an_address_that_has_passed_to_a_namesake_opens_no_account(client, provider, admin_user):
    robin = member("robin@uni.example")
    provider.visit(Client(), "robin")
    provider.enrol("namesake", email="robin@uni.example", email_verified=True)
    assert provider.visit(client, "namesake").status_code == 409
    assert not is_signed_in(client)

    forget_identity(user=robin, by=admin_user)
    provider.visit(client, "namesake")
    assert signed_in_as(client) == robin


def test_the_same_subject_at_another_provider_is_someone_else(client, provider):
    member("jo@uni.example").socialaccount_set.create(provider="https://old.example", uid="robin")
    provider.visit(client, "robin")
    assert not is_signed_in(client)


@pytest.mark.parametrize("email", [None, "", "no address", "\N{KELVIN SIGN}im@uni.example"])
def test_someone_without_a_usable_address_is_asked_for_one(client, provider, email):
    member("kim@uni.example")
    provider.enrol("odd", email=email, email_verified=True)
    assert provider.visit(client, "odd").wsgi_request.path == "/accounts/oidc/address/"
