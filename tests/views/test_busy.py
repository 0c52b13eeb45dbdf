"""Requests that meet a long change."""

from html import unescape

import pytest
from django.conf import settings
from django.db import OperationalError, connection
from django.test import Client

from rankings.models import ApiToken, Entity, Notice, Review
from rankings.services.moderation.notices import tell_person
from rankings.services.people.tokens import create_token
from rankings.services.write_lock import begin_change
from reviewsite.accounts.models import User
from reviewsite.waiting import room
from tests.factories import PASSWORD, make_entity
from tests.holding import uncommitted
from tests.processes.visitor import _FormReader

pytestmark = pytest.mark.django_db(transaction=True)

WORDS = 'Long <b>and</b> "careful" words'


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(room, "PATIENCE", 0.01)
    monkeypatch.setattr(room, "TO_FINISH", 0.01)


def long_change(category):
    def change():
        begin_change(category.pk, entities=True)
        User.objects.update(has_unread_notices=True)
        ApiToken.objects.update(name="Changed")

    return uncommitted(change)


def kept_in(page):
    assert (page.status_code, page["Retry-After"]) == (503, "10")
    return _FormReader.read(page.text)[0][1]


def test_writers_get_their_words_back_and_spend_no_limit(
    client, admin_user, colleges, monkeypatch, caplog
):
    for name in ("REVIEW", "CLAIM", "SIGN_IN"):
        monkeypatch.setitem(settings.RATE_LIMITS, name, (1, 3600))
    elm, oak, stranger = make_entity(colleges), make_entity(colleges), Client()
    client.force_login(admin_user)
    token = create_token(user=admin_user, name="Script", days=1)
    write, claim = f"/reviews/write/{elm.pk}/", f"/claim/{oak.pk}/"
    sign_in = {"login": admin_user.email, "password": PASSWORD}
    new = {"category": colleges.pk, "name": "Ash", "description": WORDS, "_save": "Save"}

    with long_change(colleges):
        review = client.post(write, {"rating": 4, "text": WORDS})
        claimed = client.post(claim, {"statement": WORDS})
        added = client.post("/admin/rankings/entity/add/", new)
        entrance = stranger.post("/accounts/login/", sign_in)
        api = stranger.put(
            f"/api/v1/entities/{elm.pk}/my-review/",
            {"rating": 4},
            content_type="application/json",
            headers={"Authorization": f"Bearer {token}"},
        )

    assert all(WORDS in unescape(page.text) for page in (review, claimed, added))
    assert "<b>" not in claimed.text
    assert kept_in(review)["rating"] == "4"
    assert kept_in(entrance)["login"] == admin_user.email
    assert PASSWORD not in entrance.text
    assert (api.status_code, api["Retry-After"]) == (503, "10")
    assert api.json()["errors"][0]["code"] == "unavailable"
    assert (Review.objects.count(), Entity.objects.count()) == (0, 2)
    assert caplog.text.count("No turn to write") == 5

    again = [
        client.post(write, {"rating": 4, "text": WORDS}),
        client.post(claim, kept_in(claimed) | {"statement": WORDS}),
        client.post("/admin/rankings/entity/add/", kept_in(added)),
        stranger.post("/accounts/login/", sign_in),
    ]
    assert [page.status_code for page in again] == [302] * 4
    assert Entity.objects.filter(name="Ash").exists()


@pytest.mark.parametrize("is_away", [False, True])
def test_a_request_that_saved_one_step_does_not_deny_it(
    client, visitor, colleges, monkeypatch, is_away
):
    def second_step(*_, **__):
        if is_away:
            raise OperationalError("the database system is shutting down")
        with long_change(colleges):
            User.objects.update(is_active=True)

    elm, client.raise_request_exception = make_entity(colleges), False
    client.force_login(visitor)
    monkeypatch.setattr("django.contrib.messages.success", second_step)
    pages = [
        client.post(f"/reviews/write/{elm.pk}/", {"rating": 4, "text": WORDS}),
        client.post("/accounts/", {"display_name": "Sam"}),
    ]

    assert (Review.objects.get().text, User.objects.get().display_name) == (WORDS, "Sam")
    for page in pages:
        assert page.status_code == 503
        assert "may be saved" in page.text
        assert "not saved" not in page.text
    assert WORDS in unescape(pages[0].text)


def test_noting_a_tokens_use_is_no_saved_step(client, visitor, colleges, monkeypatch):
    def refuse(*_, **__):
        raise room.NoTurn

    elm = make_entity(colleges)
    bearer = {"Authorization": f"Bearer {create_token(user=visitor, name='Script', days=1)}"}
    monkeypatch.setattr("rankings.services.reviews.writing.begin_change", refuse)
    path = f"/api/v1/entities/{elm.pk}/my-review/"
    answer = client.put(path, {"rating": 4}, content_type="application/json", headers=bearer)
    assert "nothing was saved" in answer.text


def test_pages_that_note_a_visit_do_without(client, visitor, colleges):
    tell_person(visitor.pk, Notice.Kind.CLAIM_APPROVED, make_entity(colleges))
    bearer = {"Authorization": f"Bearer {create_token(user=visitor, name='Script', days=1)}"}
    client.force_login(visitor)
    with long_change(colleges):
        assert client.get("/accounts/notices/").status_code == 200
        assert client.get("/api/v1/me/", headers=bearer).status_code == 200
    assert not visitor.notices.get().is_read
    client.get("/accounts/notices/")
    assert visitor.notices.get().is_read


def test_another_sites_form_is_not_offered_for_sending_again(admin_user, settings):
    settings.MEMBERS_ONLY = True  # So the database is asked before the form is checked.
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    client.force_login(admin_user)

    def fail(*_):
        raise OperationalError("the database system is shutting down")

    with connection.execute_wrapper(fail):
        page = client.post("/admin/rankings/entity/add/", {"name": "Forged"})
    assert (page.status_code, "Forged" in page.text) == (503, False)
