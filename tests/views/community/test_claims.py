"""Claims, edits and corrections, through the pages of members and moderators."""

import re
from datetime import UTC, datetime
from html import unescape

import pytest
from django.test import Client

from rankings.models import Claim, Correction, Edition, Entity, EntityEdit, Review
from rankings.queries.moderation.queue import count_backlog
from rankings.services.catalogue.fact_values import set_values
from rankings.services.people.accounts import delete_account
from rankings.services.publishing.live import refresh_live
from tests.clock import current_year
from tests.factories import make_entity, make_fact, make_representative, make_user
from tests.roles import make_moderator
from tests.services.moderating import notices, write

YEAR = current_year() - 1
QUEUE = "/staff/moderation/"


def browser(user=None):
    client = Client()
    if user:
        client.force_login(user)
    return client


def read(client, address):
    return client.get(address, follow=True).text


def as_opened(client, address):
    """What the page's form sends if nothing is typed."""
    return {
        name: unescape(value)
        for tag in re.findall(r"<input [^>]+>", read(client, address), re.DOTALL)
        for name, value in re.findall(r'name="([^"]+)" value="([^"]*)"', tag)
    }


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm", website="https://www.example.com", description="*A* <b>")


@pytest.fixture
def moderator(db):
    return browser(make_moderator())


def test_a_claim_from_the_page_to_its_revocation(elm, visitor, moderator):
    head, page = browser(visitor), elm.get_absolute_url()
    assert "Is this your college?" in read(browser(), page)
    head.post(f"/claim/{elm.pk}/", {"statement": "I am the dean."})
    assert "Your claim is waiting" in read(head, page)
    assert "cannot review or vote there" in read(head, f"/reviews/write/{elm.pk}/")
    assert count_backlog() == {"Claims": 1}
    queue, address = read(moderator, QUEUE), f"{QUEUE}claims/{Claim.objects.get().pk}/"
    assert "address is at the website’s domain" in queue
    assert visitor.email not in queue

    assert moderator.post(address, {"action": "decline"}).status_code == 400  # It has no reason.
    assert "Claimed" not in read(browser(), page)
    moderator.post(address, {"action": "approve"})
    assert "Claimed" in read(browser(), page)
    assert "Visitor" not in read(browser(), page)
    assert "I am the dean." in read(moderator, f"{QUEUE}representatives/?q=elm")
    moderator.post(address, {"action": "revoke", "reason": "You have left."})
    assert "Claimed" not in read(browser(), page)
    assert head.get(f"/claim/{elm.pk}/edit/").status_code == 403
    assert notices(visitor) == ["claim_approved", "claim_revoked"]


def test_a_page_is_claimed_until_its_last_representative_goes(elm):
    first, second = make_representative(elm), make_representative(elm)
    browser(first).post(f"/claim/{elm.pk}/", {"then": "withdraw"})
    assert "Claimed" in read(browser(), elm.get_absolute_url())
    delete_account(user=second)
    assert "Claimed" not in read(browser(), elm.get_absolute_url())


def test_an_edit_is_markdown_and_staff_can_put_back_the_plain_text(elm, moderator):
    head, address = browser(make_representative(elm)), f"/claim/{elm.pk}/edit/"
    opened = as_opened(head, address)
    head.post(address, opened | {"description": "*Ours*"})
    head.post(address, opened | {"description": "*A* <b>", "website": "elm.org"})  # An older tab.
    assert "<em>Ours</em>" in read(browser(), elm.get_absolute_url())

    make_representative(elm, status="waiting")
    assert "A representative gave this website" in read(moderator, QUEUE)
    assert "*Ours*" in read(moderator, f"{QUEUE}edits/")
    for edit in list(EntityEdit.objects.all()):
        moderator.post(f"{QUEUE}edits/{edit.pk}/undo/")
    assert "*A* &lt;b&gt;" in read(browser(), elm.get_absolute_url())
    assert Entity.objects.get().website == "https://www.example.com"
    assert "A representative gave this website" not in read(moderator, QUEUE)


def test_a_correction_replaces_only_the_value_that_the_moderator_saw(elm, visitor, moderator):
    price = make_fact(elm.category, "Price", {elm: {YEAR: 9100}})
    make_fact(elm.category, "Share", {elm: 0.1 + 0.2})
    member, address = browser(visitor), f"/correct/{elm.pk}/"
    opened = as_opened(member, address)
    assert "Nothing differs" in member.post(address, opened).text
    for _double_click in range(2):
        member.post(address, opened | {"name": "Elm College", f"fact-{price.pk}": "$9,500"})
    assert count_backlog() == {"Corrections": 2}

    of_name, of_price = (f"{QUEUE}corrections/{c.pk}/" for c in Correction.objects.order_by("pk"))
    moderator.post(of_name, as_opened(moderator, of_name) | {"action": "approve"})
    seen = as_opened(moderator, of_price) | {"action": "approve"}
    set_values(elm, {(price, YEAR): 9200}, by=None)
    assert "has changed since you saw it" in moderator.post(of_price, seen).text
    assert "It was <bdi>9,100</bdi> then" in read(moderator, of_price)
    moderator.post(of_price, as_opened(moderator, of_price) | {"action": "approve"})
    assert (Entity.objects.get().name, price.values.get().value) == ("Elm College", 9500)
    assert notices(visitor) == ["corrected", "corrected"]


def test_a_figure_that_fills_a_gap_is_dated_as_the_others_are(elm, visitor):
    price = make_fact(elm.category, "Price", {make_entity(elm.category): {YEAR: 9100}})
    member, address = browser(visitor), f"/correct/{elm.pk}/"
    member.post(address, as_opened(member, address) | {f"fact-{price.pk}": "8000"})
    assert Correction.objects.get().label == f"Price ({current_year()})"


def test_a_moderator_cannot_set_a_fact_by_approving_their_own_correction(elm, moderator):
    price, address = make_fact(elm.category, "Price", {elm: 9100}), f"/correct/{elm.pk}/"
    moderator.post(address, as_opened(moderator, address) | {f"fact-{price.pk}": "1"})
    own = f"{QUEUE}corrections/{Correction.objects.get().pk}/"
    moderator.post(own, {"action": "approve", "shown": "9100"})
    assert price.values.get().value == 9100


def test_nothing_public_has_the_hour_of_a_review_or_of_the_refresh_after_it(elm):
    review = write(make_user(), elm, anonymous=True)
    refresh_live(elm.category)
    instant = datetime(2020, 6, 1, (datetime.now(UTC).hour + 12) % 24, 37, tzinfo=UTC)
    Review.objects.update(written_at=instant, edited_at=instant)
    Edition.objects.update(published_at=instant)
    for address in (
        *(elm.get_absolute_url(), "/rankings/colleges/live/", "/sitemap-reviews.xml"),
        *(f"/api/v1/entities/{elm.pk}/", f"/api/v1/reviews/{review.pk}/"),
        *("/api/v1/rankings/colleges/live/", "/api/v1/categories/colleges/editions/"),
    ):
        response = browser().get(address)
        assert response.status_code == 200
        shown = response.text + str(response.headers)
        assert not re.search(rf"(?<!:){instant:%H:%M}", shown), address
