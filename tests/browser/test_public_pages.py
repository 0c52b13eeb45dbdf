"""No page breaks WCAG 2.2 AA as axe sees it, or is wider than its window, whatever the names."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.template.loader import render_to_string

from rankings.models import Review
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.publishing.editions import publish_years
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.writing import save_review
from tests.factories import PASSWORD, add_answers, add_reviews, make_entity, make_question
from tests.lists import fact_with, make_list

WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}


def faults(page):
    """On a phone in the light scheme, and on a wide screen in the dark one."""
    found = []
    page.evaluate(Axe().axe_script)
    page.locator("#grades details, #facts details").evaluate_all("all => all.map(d => d.open = 1)")
    for scheme, width in [("light", 360), ("dark", 1280)]:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        if page.evaluate("document.documentElement.scrollWidth") > width:
            found.append(f"wider than {width}")
        violations = page.evaluate("options => axe.run(options)", WCAG)["violations"]
        found += [(scheme, each["id"], each["nodes"][0]["html"]) for each in violations]
    return found


def faults_at(page, *addresses, status=200):
    found = {}
    for address in addresses:
        reply = page.goto(address)
        assert (reply.status, reply.request.redirected_from) == (status, None), address
        found[address] = faults(page)
    return {address: each for address, each in found.items() if each}


@pytest.fixture
def places(transactional_db, colleges, visitor):
    long = make_entity(colleges, "W" * 300, city="W" * 200, region="WA", ratings=[5])
    arabic = make_entity(colleges, "جامعة القاهرة 🎓", city="الجيزة", region="مصر", ratings=[4])
    [review] = add_reviews(long, [1], year=2021, title="W" * 300, text="W" * 2000, author="W" * 300)
    add_answers(review, {make_question(colleges, "W" * 50): 2})
    save_review(user=visitor, entity=arabic, rating=4, title="ممتاز", text="🎓 " * 50)
    new = make_entity(colleges, "Elm")
    publish_years(category=colleges, years=[2020, 2021])
    refresh_live(colleges)
    return long, arabic, new


def crowded(category):
    """An entity with a description, six questions, ten facts and three lists."""
    place = {"city": "Harrowmere", "region": "WA", "website": "https://example.com"}
    entity = make_entity(category, "Teaselgate State University", description="Old. " * 99, **place)
    for review in add_reviews(entity, [5, 4, 2], text="Fine.", relation="parent"):
        add_answers(review, {make_question(category): 4 for _question in range(2)})
    facts = [fact_with(category, f"fact-{n}", {entity: 1, "Elm": 2}) for n in range(10)]
    for fact in facts[:3]:
        make_list(category, {fact: 100}, fact.slug, name=f"Best for {fact.label}")
    return entity


def test_the_way_from_a_ranking_to_a_review(page, colleges, places):
    long = places[0]
    way = ["/rankings/colleges/2021/", long.get_absolute_url(), f"/reviews/write/{long.pk}/"]
    assert faults_at(page, *way) == {}

    entity = crowded(colleges)
    publish_years(category=colleges, years=[2022])
    add_reviews(entity, [1], year=2023)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(entity.get_absolute_url())
    assert page.locator(".since, #grades details").count() == 4
    assert page.locator(".review").first.bounding_box()["y"] <= 1100


@pytest.mark.slow
def test_an_empty_site(page):
    assert faults_at(page, "/", "/search/", "/search/?q=elm", "/compare/") == {}


@pytest.mark.slow
def test_the_other_pages_of_a_stranger(page, places):
    long, arabic, new = places
    listings = ["live/", "live/?region=WA", "2020/?region=Nowhere", "unreviewed/", "methodology/"]
    entrances = ["login/", "signup/", "password/reset/", "password/reset/done/", "confirm-email/"]
    assert not faults_at(
        page,
        *("/", "/about/", "/guidelines/", "/privacy/"),
        *(f"/rankings/colleges/{each}" for each in listings),
        *(f"/accounts/{each}" for each in entrances),
        new.get_absolute_url(),
        f"/rankings/colleges/2021/why/{long.pk}/",
        f"/compare/?id={long.pk}&id={arabic.pk}&id={new.pk}",
        f"/badges/{long.pk}/",
        *("/rankings/colleges/embed/", "/rankings/colleges/live/snippet/"),
        "/search/?q=w",
    )
    page.fill("[name=q]", "elm")
    page.get_by_role("option").wait_for()
    assert faults(page) == []


@pytest.mark.slow
def test_the_pages_of_a_list(page, colleges, places):
    values = dict(zip([*places, *"ABCDEFGHIJKLMNOPQ"], range(20), strict=True))
    price = fact_with(colleges, "price", values, label="W" * 200, source="W" * 300, format="money")
    best = make_list(colleges, {price: -70, "reviews": 30}, name="W" * 100, description="W" * 1000)
    publish_years(category=colleges, ranked_list=best, years=[2020, 2021])
    make_list(colleges, {price: 100}, reason="W" * 300)
    address = best.get_absolute_url()
    parts = [
        "",
        "?fact.price.max=5",
        "?region=Nowhere",
        "methodology/",
        "weights/?weight.reviews=0",
    ]
    assert not faults_at(page, "/", "/rankings/colleges/", *(address + each for each in parts))
    assert not faults_at(page, f"{address}weights/?weight.reviews=x&weight.old=1", status=400)
    assert not faults_at(page, f"{address}?fact.price.min=1&fact.price.max=x", status=400)
    long, arabic, _new = places
    assert not faults_at(page, long.get_absolute_url(), f"/compare/?id={long.pk}&id={arabic.pk}")


@pytest.mark.slow
def test_the_pages_of_a_reviewer(page, sign_in, places, visitor):
    long, arabic, _new = places
    hide_reviews(reviews=visitor.reviews.all(), reason="spam", by=None)
    sign_in(page, visitor)
    account = ["", "notices/", "delete/", "email/", "password/change/", "tokens/", "logout/"]
    account += ["2fa/", "2fa/totp/activate/"]
    assert faults_at(page, "/accounts/reauthenticate/") == {}
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert not faults_at(
        page,
        *(f"/accounts/{each}" for each in account),
        arabic.get_absolute_url(),
        "/reviews/mine/",
        f"/reviews/delete/{arabic.pk}/",
        f"/report/{Review.objects.get(entity=long, rating=1).pk}/",
        "/suggest/colleges/",
    )


@pytest.mark.slow
def test_the_pages_that_say_what_went_wrong(page, sign_in, places, visitor):
    sign_in(page, visitor)
    assert faults_at(page, "/nowhere/", "/rankings/colleges/1999/", status=404) == {}
    assert faults_at(page, "/staff/", status=403) == {}

    page.goto(f"/reviews/write/{places[0].pk}/")
    with page.expect_navigation():
        page.evaluate("document.forms.review.submit()")  # Past the browser's own checks.
    assert "Choose 1 to 5 stars" in page.inner_text("main")
    assert faults(page) == []

    def answer(route):
        name = route.request.url.rpartition("/")[2]
        page = render_to_string(name, {"refusal": "Try again in a minute."})
        route.fulfill(body=page, content_type="text/html")

    page.route("**/failure/*", answer)
    names = ["400", "403_csrf", "429", "500", "503"]
    assert faults_at(page, *(f"/failure/{name}.html" for name in names)) == {}
