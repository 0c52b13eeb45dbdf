"""A site for members only gives a stranger nothing, at any address."""

import re
from urllib.parse import quote

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rankings.services.people.tokens import create_token
from rankings.services.publishing.live import refresh_live
from reviewsite.accounts.models import User
from tests.access import world
from tests.access.rules import ANYONE, API, PAGES, RULES
from tests.access.test_walk import ask
from tests.factories import make_entity, make_question, make_representative, make_user
from tests.views.accounts.steps import link_in_last_mail, sign_in, sign_up

OPEN = re.compile(
    r"""/(about|guidelines|privacy|pages/.+|setup/.+|unsubscribe/.+|invited/[^/]+)/
    | /(theme\.css|logo\.png|robots\.txt)
    | /accounts/(signup|login|logout|inactive|2fa/authenticate|oidc/login)/
    | /accounts/(confirm-email|password/reset|oidc/(callback|signup|address))/.*""",
    re.VERBOSE,
)
# What `world.py` holds, and the parts of the frame that lead to it.
MARKERS = re.compile(r'\b(Elm|Oak|[Cc]olleges?|Words that|Price|Teaching)\b|role="search"|/api/')
MISSING = ["/reviews/999/", "/rankings/none/", "/rankings/colleges", "/api/v1/entities/999/", "/no"]


@pytest.fixture(autouse=True)
def _members_only(db, settings):
    settings.MEMBERS_ONLY = settings.IS_PUBLIC = settings.HAS_MAIL_SERVER = True


def is_for_shared_caches(response):
    policy = set(response["Cache-Control"].split(", "))
    return "public" in policy or "private" not in policy


def faults(client, method, address):
    with CaptureQueriesContext(connection) as queries:
        response, text = ask(client, method, address)
    if found := MARKERS.search(text):
        yield f"shows {found[0]!r}"
    if is_for_shared_caches(response):
        yield f"has Cache-Control: {response['Cache-Control']}"
    answer = response.status_code, response.get("Location")
    if address.startswith("/api/") and address != "/api/v1/docs/":
        refusal = 401, None
    else:
        refusal = 302, f"/accounts/login/?next={quote(address)}"
    if OPEN.fullmatch(address):
        if answer == refusal or response.status_code >= 500:
            yield f"is not open: {answer}"
    elif answer != refusal or any("rankings_" in query["sql"] for query in queries):
        yield f"is not closed: {answer}"


def test_a_stranger_gets_nothing_after_a_member_has_read_everything(colleges):
    people, ids = world.build(colleges)
    member, stranger = Client(), Client()
    member.force_login(people["another reviewer"])
    for address, rule in (PAGES | API).items():
        if rule == ANYONE and not re.search(r"/2020/|/snippet/|/badges/|schema|docs", address):
            response, _ = ask(member, "GET", address.format(**ids))
            assert response.status_code < 400, address
            assert not is_for_shared_caches(response), address
    assert MARKERS.search(member.get("/about/").text)

    found = [
        f"{method} {address} {fault}"
        for address in [*(each.format(**ids) for each in RULES), *MISSING]
        for method in ("GET", "POST")
        for fault in faults(stranger, method, address)
    ]
    assert not found, "\n".join(found)


def test_an_expired_form_shows_a_stranger_nothing(colleges):
    client = Client(enforce_csrf_checks=True)
    client.get("/accounts/login/")
    for address in (f"/reviews/write/{make_entity(colleges, 'Elm').pk}/", "/accounts/login/"):
        assert not MARKERS.search(client.post(address, {"rating": 5}).text)


def test_a_review_outlasts_its_session_and_shows_a_stranger_nothing(client, colleges, visitor):
    elm, food = make_entity(colleges, "Elm"), make_question(colleges, "Food")
    typed = {"rating": 4, "text": "Long nights", "relation": "parent", f"answer_{food.pk}": 2}
    address = f"/reviews/write/{elm.pk}/"
    client.get("/accounts/login/")
    for each in (address, "/reviews/write/999/"):
        assert "Your review is kept" in client.post(each, typed, follow=True).text
        assert not MARKERS.search(client.get("/accounts/signup/", {"next": each}).text)
    sign_in(client, visitor.email)
    assert client.get(address).context["form"].initial.items() >= typed.items()


def test_another_sites_form_leaves_no_draft(client):
    client.post("/reviews/write/1/", {"rating": 1})
    assert "drafts" not in client.session


def test_a_newcomer_is_a_stranger_until_the_mailed_link_is_used(client, colleges):
    sign_up(client, next="/rankings/colleges/")
    assert not [*faults(client, "GET", "/"), *faults(client, "GET", "/accounts/confirm-email/")]
    assert client.post(link_in_last_mail()).url == "/rankings/colleges/"
    assert client.get("/rankings/colleges/").status_code == 200


@pytest.mark.parametrize(
    "lose_membership",
    [
        lambda user: User.objects.filter(pk=user.pk).update(is_active=False),
        lambda user: user.emailaddress_set.update(verified=False),
    ],
    ids=["suspended", "unverified"],
)
def test_a_session_and_a_token_work_only_for_a_member(client, colleges, visitor, lose_membership):
    token = create_token(user=visitor, name="Script", days=1)
    program = Client(headers={"Authorization": f"Bearer {token}"})
    sign_in(client, visitor.email)
    for caller in (client, program):
        assert "Colleges" in caller.get("/api/v1/categories/").text
    assert program.get("/").status_code == 302

    lose_membership(visitor)
    assert not [*faults(client, "GET", "/about/"), *faults(client, "GET", "/")]
    refused = program.get("/api/v1/categories/")
    assert (refused.status_code, refused["WWW-Authenticate"]) == (401, "Bearer")
    sign_in(client, visitor.email)
    assert client.get("/").status_code == 302


def test_the_privacy_page_does_not_promise_reading_without_an_account(client):
    assert "without an account" not in client.get("/privacy/").text


def test_robots_are_sent_away_and_a_link_may_lack_its_last_slash(client):
    assert client.get("/robots.txt").text == "User-agent: *\nDisallow: /\n"
    assert client.get("/privacy").url == "/privacy/"


@pytest.mark.parametrize("is_closed", [True, False])
def test_badges_and_embeds_are_offered_only_where_they_work(client, colleges, settings, is_closed):
    settings.MEMBERS_ONLY = is_closed
    elm, user = make_entity(colleges, ratings=[5]), make_user()
    make_representative(elm, user)
    refresh_live(colleges)
    client.force_login(user)
    for page in (elm.get_absolute_url(), f"/accounts/represented/{elm.pk}/", "/rankings/colleges/"):
        assert bool(re.search("/badges/|/snippet/", client.get(page).text)) != is_closed
    for page in (f"/badges/{elm.pk}/", "/rankings/colleges/snippet/"):
        assert client.get(page).status_code == (404 if is_closed else 200)
