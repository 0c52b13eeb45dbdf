import re

import pytest
from django.test import Client

from rankings.models import Drive, Review
from tests.drives import make_drive
from tests.factories import PASSWORD, make_entity
from tests.views.accounts.steps import link_in_last_mail, sign_in, sign_up


@pytest.fixture
def drive(colleges):
    return make_drive(make_entity(colleges, "Elm"))


def open_link(client, drive):
    return client.get(f"/invited/{drive.code}/", follow=True)


def send(client, page, **typed):
    """Post the review form, with the invitation if the page holds one."""
    hidden = dict(re.findall(r'name="(invitation)" value="(.*?)"', page.text))
    return client.post(page.request["PATH_INFO"], {"rating": 4} | hidden | typed, follow=True)


def test_an_invitation_and_a_draft_wait_for_a_sign_in(client, drive, visitor):
    page = open_link(client, drive)
    assert "You are invited to review <bdi>Elm</bdi>" in page.text
    send(client, page, text="Kind teachers")
    sign_in(client, visitor.email)
    page = client.get(page.request["PATH_INFO"])
    assert "Kind teachers" in page.text
    assert Drive.objects.get().uses == 0
    assert drive.code not in str(dict(client.session))

    send(client, page)
    assert Review.objects.get().drive == drive
    assert client.cookies["invitations"].value == ""


def test_an_invitation_follows_the_verification_mail_to_another_browser(client, drive, settings):
    settings.IS_PUBLIC = settings.HAS_MAIL_SERVER = True
    open_link(client, drive)
    sign_up(client)
    phone, chosen = (
        Client(),
        {"display_name": "Robin", "password1": PASSWORD, "password2": PASSWORD},
    )
    form = re.search(r'action="(/accounts/confirm.*?)"', phone.get(link_in_last_mail()).text)[1]
    send(phone, phone.post(form, chosen, follow=True))
    assert Review.objects.get().drive == drive


def test_when_the_last_use_goes_meanwhile_the_text_is_kept_for_an_ordinary_review(member, drive):
    page = open_link(member, drive)
    Drive.objects.update(uses=30)
    page = send(member, page, text="Kind teachers")
    assert (page.status_code, page.text.count("has been used up")) == (400, 1)
    assert "Kind teachers" in page.text
    send(member, page)
    assert Review.objects.get().drive is None


def test_a_link_that_is_unknown_or_not_approved_says_so(client, drive):
    Drive.objects.update(state="asked")
    assert "not approved yet" in open_link(client, drive).text
    assert client.get(f"/invited/{drive.code.upper()}/").status_code == 302  # Typed by hand.
    assert client.get("/invited/cut-short/").status_code == 404


def test_the_api_takes_an_invitation_and_refuses_one_that_does_not_work(member, drive):
    def put(token):
        address = f"/api/v1/entities/{drive.entity_id}/my-review/"
        return member.put(address, {"rating": 4, "invitation": token}, "application/json")

    assert (put("wrong").status_code, put(drive.code).status_code) == (400, 201)
    assert Review.objects.get().drive == drive
