import re

import pytest
from django.db import OperationalError, connection
from django.test import Client

from rankings.models import Review
from rankings.models.moderation import Reason
from rankings.services.catalogue.entities import save_entity
from rankings.services.moderation.decisions import hide_reviews
from tests.factories import PASSWORD, add_reviews
from tests.views.accounts.steps import link_in_last_mail, sign_in, sign_up
from tests.views.public.reading import read


@pytest.fixture
def write(town):
    return f"/reviews/write/{town['Ash'].pk}/"


def test_a_review_moves_the_score_at_once_and_is_edited_and_deleted(member, town, write):
    ash = town["Ash"].get_absolute_url()
    for _double_click in range(2):
        assert member.post(write, {"rating": 5, "title": "Fine", "relation": "parent"}).url == ash
    page = read(member, ash)
    assert "Today: 4.00 from 5 reviews" in page  # (35 + 25) / 15
    assert "Visitor Parent" in page
    assert "Edited" not in page

    assert 'value="Fine"' in member.get(write).text
    member.post(write, {"rating": 2})
    page = read(member, ash)
    assert "Today: 3.80 from 5 reviews" in page
    assert "Edited" in page

    delete = f"/reviews/delete/{town['Ash'].pk}/"
    assert "Delete your review?" in read(member, delete)
    assert "Ash" in read(member, "/reviews/mine/")
    member.post(delete)
    assert "Today" not in read(member, ash)
    assert "You have not written a review yet" in read(member, "/reviews/mine/")


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"rating": ""}, "Choose 1 to 5 stars."),
        ({"rating": "4.5"}, "Choose 1 to 5 stars."),
        ({"title": "x" * 301}, "at most 300 characters"),
        ({"relation": "owner"}, "Select a valid choice"),
    ],
)
def test_a_bad_form_keeps_the_text_and_says_what_is_wrong(client, member, write, wrong, message):
    for writer in (client, member):
        page = writer.post(write, {"rating": 4, "text": "My long story"} | wrong).text
        assert message in page
        assert "My long story" in page
    assert not Review.objects.exclude(user=None).exists()


def test_a_line_break_counts_once_towards_the_limit(member, write):
    assert member.post(write, {"rating": 4, "text": "a\r\n" * 9999 + "ab"}).status_code == 302


def test_a_draft_waits_while_its_writer_signs_in(client, visitor, write):
    typed = {"rating": 4, "text": "Half a thought", "anonymous": "on"}
    entrance = client.post(write, typed, follow=True).context["login_url"]
    page = client.post(entrance, {"login": visitor.email, "password": PASSWORD}, follow=True)
    assert page.context["form"].initial == {
        "rating": 4,
        "title": "",
        "text": "Half a thought",
        "relation": "",
        "anonymous": True,
    }
    assert not visitor.reviews.exists()
    client.post(write, {"rating": 4, "text": "A whole thought"})
    assert "Half a thought" not in client.get(write).text


def test_a_draft_with_no_stars_yet_waits_while_its_writer_signs_up(client, write):
    response = client.post(write, {"text": "Half a thought", "then": "sign-up"})
    assert response.url == f"/accounts/signup/?next={write}"
    assert sign_up(client, next=write).url == write
    assert "It is not posted yet" in read(client, write)
    assert "Half a thought" in read(client, write)


def test_a_draft_waits_while_its_writer_resets_their_password(client, visitor, write):
    client.post(write, {"rating": 4, "text": "Half a thought"})
    client.post("/accounts/password/reset/", {"email": visitor.email})
    new = dict.fromkeys(["password1", "password2"], "a new pass phrase")
    done = client.post(client.get(link_in_last_mail()).url, new, follow=True)
    entrance = re.search(r'class="button primary" href="(.*?)"', done.text)[1]
    page = client.post(
        entrance, {"login": visitor.email, "password": new["password1"]}, follow=True
    )
    assert "Half a thought" in page.text


def test_a_discarded_draft_no_longer_covers_the_saved_review(client, member, visitor, write):
    member.post(write, {"rating": 5, "text": "A whole thought"})
    client.post(write, {"rating": 1, "text": "Half a thought"})
    sign_in(client, visitor.email)
    assert "Discard this draft" in read(client, write)
    client.post(write, {"rating": 1, "text": "Half a thought", "then": "discard"})
    assert "A whole thought" in read(client, write)
    assert visitor.reviews.get().rating == 5


def test_a_review_comes_back_from_a_form_that_expired_in_another_tab(visitor, write):
    browser, typed = Client(enforce_csrf_checks=True), {"rating": 4, "text": "My long story"}
    assert "My long story" not in browser.post(write, typed).text  # As from another site.
    token = {"csrfmiddlewaretoken": str(browser.get(write).context["csrf_token"])}
    browser.post("/accounts/login/", token | {"login": visitor.email, "password": PASSWORD})

    page = browser.post(write, token | typed)
    assert (page.status_code, visitor.reviews.count()) == (403, 0)
    assert "My long story" in page.text
    browser.post(write, typed | {"csrfmiddlewaretoken": str(page.context["csrf_token"])})
    assert visitor.reviews.get().text == "My long story"


def test_a_refusal_keeps_the_text(member, town, write, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"REVIEW": (1, 60)}
    town["Ash"].locked = True
    save_entity(town["Ash"])
    for status, message in [(403, "not taking reviews"), (429, "Try again in 1 minute")]:
        page = member.post(write, {"rating": 4, "text": "My long story"})
        assert page.status_code == status
        assert message in page.text
        assert "My long story" in page.text


def test_only_its_author_sees_a_hidden_review_and_why(client, member, town, write, admin_user):
    ash = town["Ash"].get_absolute_url()
    member.post(write, {"rating": 1, "text": "Buy pills"})
    hide_reviews(reviews=Review.objects.exclude(user=None), reason=Reason.SPAM, by=admin_user)
    for address in (ash, write, "/reviews/mine/"):
        assert f"Hidden by a moderator. Reason: {Reason.SPAM.label}. It" in read(member, address)
    member.post(write, {"rating": 1, "text": "Buy pills, please"})
    assert "Waiting for a moderator" in read(member, ash)
    assert "pills" not in read(client, ash)


def test_a_vote_returns_to_the_review_and_never_to_another_site(client, member, town):
    [review], cedar = add_reviews(town["Cedar"], [1], text="Hm"), town["Cedar"].get_absolute_url()
    vote, anchor = f"/reviews/vote/{review.pk}/", f"#review-{review.pk}"
    assert "Helpful (" not in read(client, cedar)
    assert member.post(vote, {"next": f"{cedar}?stars=1"}).url == f"{cedar}?stars=1{anchor}"
    assert member.post(vote, {"next": "//elsewhere.example/"}).url == cedar + anchor
    assert "Helpful (1)" in read(client, cedar)
    assert 'aria-pressed="true"' in member.get(cedar).text
    member.post(vote, {"helpful": "no"})
    member.get(vote)
    assert "Helpful (" not in read(client, cedar)


SAVED = {"rating": 2, "title": "Cold", "text": "My long story", "relation": "", "anonymous": True}


def shown_by(page):
    return {"shown": re.search(r'name="shown" value="(.*?)"', page.text)[1]}


@pytest.mark.parametrize("typed", [{}, {"rating": 4}, {"title": "Warm"}])
def test_a_draft_neither_wipes_nor_signs_the_saved_review(client, member, visitor, write, typed):
    member.post(write, SAVED)
    entrance = client.post(write, typed | {"then": "sign-in"}).url
    page = client.post(entrance, {"login": visitor.email, "password": PASSWORD}, follow=True)
    assert page.context["form"].initial == SAVED | typed
    assert ("You already have a review" in page.text) == bool(typed)


@pytest.mark.parametrize("has_expired", [False, True])
def test_a_form_opened_as_a_first_review_shows_the_saved_one_before_replacing_it(
    member, visitor, write, has_expired
):
    opened = shown_by(member.get(write))
    for _double_click in range(2):
        assert member.post(write, SAVED | opened).url != write

    member.handler.enforce_csrf_checks = has_expired
    page = member.post(write, {"rating": 4} | opened, follow=True)
    form = page.context["form"]
    shown = int(form["rating"].value()), form["text"].value(), form["anonymous"].value()
    assert shown == (4, "My long story", True)
    assert visitor.reviews.values(*SAVED).get() == SAVED

    member.handler.enforce_csrf_checks = False
    member.post(write, SAVED | {"rating": 4} | shown_by(page))
    assert visitor.reviews.get().rating == 4


def test_an_older_tab_does_not_sign_a_review_that_has_become_anonymous(member, visitor, write):
    signed = SAVED | {"anonymous": False}
    member.post(write, signed)
    older_tab = shown_by(member.get(write))
    member.post(write, SAVED)

    page = member.post(write, signed | {"rating": 4} | older_tab, follow=True)
    assert visitor.reviews.values(*SAVED).get() == SAVED
    assert page.context["form"].initial == SAVED | {"rating": 4}


def test_a_refused_edit_does_not_keep_a_name_on_a_locked_entity(member, visitor, town, write):
    member.post(write, SAVED | {"anonymous": False})
    town["Ash"].locked = True
    save_entity(town["Ash"])
    refused = member.post(write, SAVED | {"text": "Second thoughts"})
    assert "Second thoughts" in refused.text
    assert f'href="{write}">Take my name off' in refused.text

    member.post(write, member.get(write).context["form"].initial | {"anonymous": True})
    assert visitor.reviews.values(*SAVED).get() == SAVED


def test_a_review_comes_back_while_the_disk_is_full(client, member, write):
    def full(execute, statement, *arguments):
        if statement.lstrip().startswith(("INSERT", "UPDATE")):
            raise OperationalError("database or disk is full")
        return execute(statement, *arguments)

    with_session = Client()
    with_session.post(write, {"rating": 1})
    for writer in (client, with_session, member):
        with connection.execute_wrapper(full):
            page = writer.post(write, SAVED)
        assert page.status_code == 503
        assert "My long story" in page.text
        assert page.context["form"]["anonymous"].value()
