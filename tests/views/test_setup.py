"""From the link that a new site prints to its import page."""

from urllib.parse import urlsplit

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core import mail
from django.core.management import CommandError
from django.test import Client

from rankings.caching.results import forget_everything
from rankings.models import Category, OwnerLink, SiteProfile
from rankings.services.people.tokens import create_token
from rankings.services.site.owner import claim_site
from reviewsite.accounts.models import User
from reviewsite.logs import redact
from reviewsite.refusals import Conflict
from tests.factories import make_user, run_jobs
from tests.views.accounts.steps import is_signed_in, sign_in, sign_up

PASSWORD = "tulip-harbour-71"
OWNER = {
    "display_name": "Olive",
    "email": "Olive@Example.com",
    "password": PASSWORD,
    "password_again": PASSWORD,
}
NAME = {"name": "Course Guide", "tagline": "By students, for students."}


@pytest.fixture
def new_link(command):
    return lambda: urlsplit(command("owner_link")[0].strip()).path


def page_after(response):
    return response.redirect_chain[-1][0]


def test_the_link_leads_to_the_import_page_on_the_strictest_site(client, new_link, settings):
    settings.IS_PUBLIC = settings.MEMBERS_ONLY = settings.OIDC_ONLY = True
    settings.EMAIL_DOMAINS = ["uni.example"]
    link = new_link()
    assert client.get(link)["Referrer-Policy"] == "strict-origin"
    assert page_after(client.post(link, OWNER, follow=True)) == "/staff/setup/name/"
    assert page_after(client.post("/staff/setup/name/", NAME, follow=True)) == (
        "/staff/setup/category/"
    )
    done = client.post("/staff/setup/category/", {"ready_set": "courses"}, follow=True)
    assert page_after(done) == "/staff/imports/?category=courses"
    assert SiteProfile.objects.get().name == "Course Guide"
    courses = Category.objects.get()
    assert (courses.year_starts, courses.questions.exists()) == (9, True)
    run_jobs()
    assert not mail.outbox
    again = Client()
    sign_in(again, "olive@example.com", PASSWORD)
    assert again.get("/admin/accounts/user/").status_code == 200


def test_the_owner_is_told_who_may_join_and_where_to_change_it(
    admin_client, settings, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    page = admin_client.get("/staff/setup/name/").text
    for words in ("Any email address", "Anyone can read", f"{tmp_path}/.env", "_EMAIL_DOMAINS="):
        assert words in page
    settings.EMAIL_DOMAINS, settings.MEMBERS_ONLY = ["union.example"], True
    page = admin_client.get("/staff/setup/name/").text
    assert "at union.example." in page
    assert "Only members can read" in page


def test_a_mistake_does_not_use_up_the_link(client, new_link):
    link = new_link()
    assert "passwords differ" in client.post(link, OWNER | {"password_again": "other"}).text
    assert "too common" in client.post(link, OWNER | {"password": "password"}).text
    assert client.post(link, OWNER).status_code == 302


def test_the_link_is_neither_stored_nor_logged_nor_repeated_by_its_page(client, new_link):
    link = new_link()
    secret = link.split("/")[2]
    assert secret not in str(OwnerLink.objects.values().get())
    assert redact(f"Forbidden: {link}") == "Forbidden: /setup/[private]/"
    assert secret not in client.get(link).text


def test_only_the_newest_link_works_and_only_once(client, new_link):
    old, link = new_link(), new_link()
    for wrong in (old, "/setup/guess/", f"/setup/{OwnerLink.objects.get().digest}/"):
        assert client.post(wrong, OWNER).status_code == 404
    client.post(link, OWNER)
    with pytest.raises(Conflict):  # A second tab, whose form was checked before the first saved.
        claim_site(secret=link.split("/")[2], email="b@example.com", display_name="B", password="b")
    with pytest.raises(CommandError, match="has an owner already"):
        new_link()
    User.objects.get().delete()
    assert Client().post(link, OWNER).status_code == 404


def test_createsuperuser_ends_the_link_for_good(client, new_link, command):
    link = new_link()
    command("createsuperuser", "--noinput", "--email", "boss@example.com")
    User.objects.get().delete()
    assert client.post(link, OWNER).status_code == 404


def test_a_superuser_made_any_other_way_ends_it_too(client, new_link):
    link = new_link()
    make_user(is_superuser=True)
    assert client.post(link, OWNER).status_code == 404


def test_whoever_signed_up_with_the_owners_address_is_shut_out(client, new_link):
    squatter = Client()
    sign_up(squatter, email="olive@example.com")
    assert squatter.get("/staff/setup/").status_code == 403
    account = User.objects.get()
    TOTP.activate(account, generate_totp_secret())
    create_token(user=account, name="Mine", days=1)

    assert page_after(client.post(new_link(), OWNER, follow=True)) == "/staff/setup/name/"
    assert squatter.get("/accounts/").status_code == 302
    sign_in(squatter, "olive@example.com")
    assert not is_signed_in(squatter)
    assert not account.api_tokens.exists()


def test_an_owner_who_left_is_led_on_from_where_they_stopped(client, new_link):
    link = new_link()
    client.post(link, OWNER)
    client.post("/staff/setup/name/", NAME)
    for page in ("/", "/admin/"):
        assert "Finish setting up" in client.get(page).text
    assert page_after(client.get(link, follow=True)) == "/staff/setup/category/"
    for _click in range(2):
        done = client.post("/staff/setup/category/", {"ready_set": "schools"}, follow=True)
        assert page_after(done).startswith("/staff/imports/")
    forget_everything()
    assert "Finish setting up" not in client.get("/").text


def test_a_required_second_factor_is_set_up_on_the_way(client, new_link, settings):
    settings.STAFF_NEED_SECOND_FACTOR = True
    asking_again = page_after(client.post(new_link(), OWNER, follow=True))
    assert client.post(asking_again, {"password": PASSWORD}).url == "/accounts/2fa/totp/activate/"
    TOTP.activate(User.objects.get(), generate_totp_secret())
    assert "Finish setting up" in client.get("/accounts/2fa/").text
    assert client.get("/staff/setup/").url == "/staff/setup/name/"
