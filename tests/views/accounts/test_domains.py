"""A site that only people at certain mail domains may join."""

import pytest
from django.core import mail

from rankings.models import Review
from rankings.services.people.tokens import create_token
from rankings.services.people.who_may_post import who_may_join
from rankings.services.reviews.writing import save_review
from reviewsite.accounts.models import User
from reviewsite.accounts.rules import is_allowed_address
from tests.factories import PASSWORD, make_entity, make_user, run_jobs
from tests.views.accounts.steps import is_signed_in, link_in_last_mail, sign_in, sign_up

RULE = "This site is for people with an email address at uni.example or bücher.example."


@pytest.fixture(autouse=True)
def _domains(settings):
    settings.EMAIL_DOMAINS = ["uni.example", "xn--bcher-kva.example"]


@pytest.fixture
def earlier_review(colleges, visitor, settings):
    """By someone who joined from elsewhere before there was a list."""
    domains, settings.EMAIL_DOMAINS = settings.EMAIL_DOMAINS, []
    review, _is_new = save_review(user=visitor, entity=make_entity(colleges), rating=2)
    settings.EMAIL_DOMAINS = domains
    return review


def change_address(client, address):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client.post("/accounts/email/", {"email": address, "action_add": ""})


@pytest.mark.parametrize(
    ("address", "is_allowed"),
    [
        ("jo@uni.example", True),
        ("jo@Maths.UNI.example", True),
        ("jo@BÜCHER.example", True),
        ("jo@xn--bcher-kva.example", True),
        ("jo@eviluni.example", False),
        ("jo@uni.example.org", False),
        ("jo@un\N{CYRILLIC SMALL LETTER BYELORUSSIAN-UKRAINIAN I}.example", False),
        ('"jo@uni.example"@example.com', False),
        ("uni.example@example.com", False),
    ],
)
def test_a_domain_takes_in_its_subdomains_and_nothing_that_looks_like_it(address, is_allowed):
    assert is_allowed_address(address) == is_allowed


def test_the_rule_names_domains_as_people_write_them(settings):
    assert who_may_join() == RULE
    settings.EMAIL_DOMAINS = []
    assert who_may_join() == ""


def test_sign_up_refuses_an_outside_address(client, db):
    assert RULE in client.get("/accounts/signup/").text
    assert sign_up(client).context["form"].errors == {"email": [RULE]}
    assert not User.objects.exists()
    sign_up(client, email="robin@maths.uni.example")
    assert is_signed_in(client)


def test_one_mailbox_cannot_join_again_under_a_tag(client, db):
    client.force_login(user := make_user())
    assert "without the +" in change_address(client, "robin+1@uni.example").text
    assert not user.emailaddress_set.filter(email__contains="+").exists()
    client.logout()
    assert "without the +" in sign_up(client, email="robin+2@uni.example").text
    assert User.objects.get() == user


@pytest.mark.parametrize("is_staff", [False, True])
def test_only_staff_can_change_to_an_outside_address(client, db, is_staff):
    client.force_login(user := make_user(is_staff=is_staff))
    assert (RULE in change_address(client, "jo@example.org").text) != is_staff
    assert user.emailaddress_set.filter(email="jo@example.org").exists() == is_staff


def test_an_earlier_member_posts_again_once_their_address_is_changed(client, earlier_review):
    sign_in(client, "visitor@example.com")
    form = f"/reviews/write/{earlier_review.entity_id}/"
    assert 'href="/accounts/email/">change your address' in client.get(form).text
    refused = client.post(form, {"rating": 5, "text": "Better now."})
    assert (refused.status_code, RULE in refused.text) == (403, True)

    change_address(client, "visitor@uni.example")
    assert client.post(form, {"rating": 5, "text": "Better now."}).status_code == 403
    client.post(link_in_last_mail())
    assert "Better now." in client.get(form).text
    client.post(form, {"rating": 5})
    assert Review.objects.get().rating == 5


def test_the_api_lets_an_earlier_member_delete_but_not_edit(client, visitor, earlier_review):
    token = {"Authorization": f"Bearer {create_token(user=visitor, name='Script', days=1)}"}
    address = f"/api/v1/entities/{earlier_review.entity_id}/my-review/"
    refused = client.put(address, {"rating": 5}, "application/json", headers=token)
    assert (refused.status_code, RULE in str(refused.json())) == (403, True)
    assert client.delete(address, headers=token).status_code == 204


def test_an_earlier_member_can_reset_their_password(client, visitor):
    client.post("/accounts/password/reset/", {"email": visitor.email})
    run_jobs()
    assert "/accounts/password/reset/key/" in mail.outbox[0].body


def test_staff_post_from_any_address(colleges, admin_user):
    assert save_review(user=admin_user, entity=make_entity(colleges), rating=4)[1]
