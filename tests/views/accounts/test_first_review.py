"""A newcomer's review follows the mailed link to whichever browser opens it."""

import re

import pytest
from django.test import Client

from rankings.models import Drive, Entity, Review, Screening, SignUpDraft
from rankings.services.catalogue.entities import delete_entities
from rankings.services.catalogue.merging import merge_entities
from rankings.services.jobs.sweep import sweep
from reviewsite.accounts.models import User
from tests.drives import make_drive
from tests.factories import PASSWORD, make_entity, make_question
from tests.views.accounts.steps import is_signed_in, link_in_last_mail, sign_in, sign_up

pytestmark = pytest.mark.usefixtures("public")

EMAIL, TEXT = "robin@example.com", "Kind teachers"
CHOSEN = {"display_name": "Robin", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm")


@pytest.fixture
def phone():
    return Client()


def form_of(entity):
    return f"/reviews/write/{entity.pk}/"


def write_and_sign_up(client, entity, **typed):
    entrance = client.post(form_of(entity), {"rating": 4, "text": TEXT} | typed).url
    assert entrance == f"/accounts/signup/?next={form_of(entity)}"
    sign_up(client, next=form_of(entity))
    return link_in_last_mail()


def press(client, link, choice):
    hidden = dict(re.findall(r'name="(invitation)" value="(.*?)"', client.get(link).text))
    return client.post(link, CHOSEN | hidden | {"review": choice}, follow=True)


def test_another_browser_shows_all_of_it_and_posts_it_once(client, phone, elm):
    question, drive, long = make_question(elm.category), make_drive(elm), "word " * 999 + "<end>"
    client.get(f"/invited/{drive.code}/")
    link = write_and_sign_up(client, elm, text=long, anonymous="on", **{f"answer_{question.pk}": 2})
    assert drive.code not in str(SignUpDraft.objects.values().get())

    page = phone.get(link)
    assert "word &lt;end&gt;" in page.text
    assert "Read more" not in page.text
    assert f"{question.label}</bdi> <b>2" in page.text
    assert "no-store" in page["Cache-Control"]
    assert "word &lt;end&gt;" in phone.post(link, {"review": "post"}).text  # No password yet.
    assert not Review.objects.exists()

    assert "Your review is posted" in press(phone, link, "post").text
    assert "among your reviews" in press(phone, link, "post").text
    review = Review.objects.get()
    assert (review.text, review.anonymous, review.drive) == (long, True, drive)
    assert (review.answers.get().rating, Drive.objects.get().uses) == (2, 1)
    assert not SignUpDraft.objects.exists()

    sign_in(client, EMAIL)
    assert "Discard this draft" not in client.get(form_of(elm)).text


def test_in_the_first_browser_the_button_is_all(client, elm):
    link = write_and_sign_up(client, elm)
    assert client.post(link, {"review": "post"}).url == elm.get_absolute_url()
    assert Review.objects.get().user.email == EMAIL


@pytest.mark.parametrize(("choice", "is_kept"), [("edit", True), ("", True), ("discard", False)])
def test_no_other_button_posts_it(client, phone, elm, choice, is_kept):
    press(phone, write_and_sign_up(client, elm), choice)
    assert is_signed_in(phone)
    assert (TEXT in phone.get(form_of(elm)).text) == is_kept
    assert (Review.objects.count(), SignUpDraft.objects.count()) == (0, 0)


@pytest.mark.parametrize("then", ["sign-up", "sign-up with a review", "reset"])
def test_a_second_sign_up_or_a_reset_drops_it(client, phone, elm, then):
    link, other = write_and_sign_up(client, elm), Client()
    if then == "reset":
        other.post("/accounts/password/reset/", {"email": EMAIL.upper()})
    elif then == "sign-up":
        sign_up(other)
    else:
        write_and_sign_up(other, elm, text="Planted")
    assert "Review of" not in phone.get(link).text
    assert "no longer kept" in press(phone, link, "post").text
    assert not Review.objects.exists()
    assert TEXT in client.get(form_of(elm)).text


def test_it_outlasts_a_repeated_sign_up_and_a_link_but_not_a_week(client, phone, elm, time_machine):
    time_machine.move_to("2026-05-16 12:00")
    link = write_and_sign_up(client, elm)
    sign_up(client)
    time_machine.move_to("2026-05-22 12:00")
    assert TEXT not in phone.get(link).text
    sign_in(phone, EMAIL)
    sweep()
    assert TEXT in phone.get(link := link_in_last_mail()).text
    time_machine.move_to("2026-05-23 13:00")
    assert TEXT not in phone.get(link).text
    sweep()
    assert not SignUpDraft.objects.exists()


def test_a_taken_address_gets_no_review_and_the_same_pages(elm, visitor):
    pages = set()
    for email in (EMAIL, visitor.email):
        (browser := Client()).post(form_of(elm), {"rating": 4, "text": TEXT})
        pages.add(browser.get(sign_up(browser, email=email, review="post").url).text)
        assert TEXT in browser.get(form_of(elm)).text
    assert (len(pages), Review.objects.count()) == (1, 0)
    assert SignUpDraft.objects.get().user.email == EMAIL


def test_it_follows_a_merge_in_both_browsers(client, phone, elm):
    link, oak = write_and_sign_up(client, elm), make_entity(elm.category, "Oak")
    merge_entities(keep=oak, duplicates=[elm], by=None)
    assert TEXT in client.get(form_of(elm)).text
    assert "Review of <bdi>Oak" in phone.get(link).text
    press(phone, link, "post")
    assert Review.objects.get().entity == oak


@pytest.mark.parametrize("why", ["locked", "deleted", "no stars"])
def test_one_that_cannot_be_posted_is_still_shown_and_the_address_verified(client, phone, elm, why):
    typed = {"rating": "", "then": "sign-up"} if why == "no stars" else {}
    link = write_and_sign_up(client, elm, **typed)
    Entity.objects.update(locked=why == "locked")
    if why == "deleted":
        delete_entities(Entity.objects.all())
    page = phone.get(link).text
    assert TEXT in page
    assert 'value="post"' not in page
    assert (TEXT in press(phone, link, "post").text) == (why != "deleted")
    assert is_signed_in(phone)
    assert not Review.objects.exists()


def test_a_refused_one_opens_in_the_form_with_its_invitation(client, phone, elm, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"REVIEW": (0, 60)}
    client.get(f"/invited/{make_drive(elm).code}/")
    page = press(phone, write_and_sign_up(client, elm), "post").text
    assert all(words in page for words in ("Try again in", TEXT, "You are invited"))


def test_a_held_one_says_so(client, phone, elm):
    link = write_and_sign_up(client, elm)
    Screening.objects.create(user=User.objects.get(), entity=elm, reason="spam")
    assert "saved, but it is not shown" in press(phone, link, "post").text


def test_without_verification_signing_up_posts_it_but_replaces_none(client, phone, elm, settings):
    settings.IS_PUBLIC = False
    page = client.post(form_of(elm), {"rating": 4, "text": TEXT}, follow=True).text
    assert TEXT in page
    assert "Sign up and post review" in page
    assert sign_up(client, review="post").url == elm.get_absolute_url()

    phone.post(form_of(elm), {"rating": 1})
    assert sign_up(phone, review="post").url == form_of(elm)
    assert Review.objects.values_list("rating", "text").get() == (4, TEXT)


def test_where_sign_up_is_closed_a_writer_lands_on_sign_in(client, elm, settings):
    settings.HAS_MAIL_SERVER = False
    assert client.post(form_of(elm), {"rating": 4}).url.startswith("/accounts/login/")
