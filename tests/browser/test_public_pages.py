from axe_playwright_python.sync_playwright import Axe
from django.template.loader import render_to_string

from rankings.services.editions import publish_years
from rankings.services.live import refresh_live
from rankings.services.reviews import save_review
from tests.factories import add_reviews, make_entity

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}


def faults(page):
    """What axe finds in both colour schemes, and whether the page is wider than a phone."""
    found = []
    for scheme, width, options in [("light", 360, WCAG), ("dark", 1280, COLOURS)]:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        if page.evaluate("document.documentElement.scrollWidth") > width:
            found.append(f"wider than {width}")
        if not page.evaluate("'axe' in window"):
            page.evaluate(Axe().axe_script)
        result = page.evaluate(
            "options => axe.run(options)", options | {"resultTypes": ["violations"]}
        )
        found += [(scheme, each["id"], each["nodes"][0]["html"]) for each in result["violations"]]
    return found


def test_every_kind_of_page_is_accessible_with_awkward_names(page, sign_in, colleges, visitor):
    long = make_entity(colleges, "W" * 300, city="W" * 200, region="WA", ratings=[5])
    arabic = make_entity(colleges, "جامعة القاهرة 🎓", city="الجيزة", region="مصر", ratings=[4])
    new = make_entity(colleges, "Elm")
    add_reviews(long, [1], year=2021, title="W" * 300, text="W" * 2000, author="W" * 300)
    save_review(user=visitor, entity=arabic, rating=4, title="ممتاز", text="🎓 " * 50)
    publish_years(category=colleges, years=[2020, 2021])
    refresh_live(colleges)
    found = {}

    def visit(*addresses):
        for address in addresses:
            page.goto(address)
            found[address] = faults(page)

    visit(
        "/",
        "/rankings/colleges/2021/",
        "/rankings/colleges/unreviewed/",
        "/rankings/colleges/methodology/",
        long.get_absolute_url(),
        new.get_absolute_url(),
        f"/compare/?id={long.pk}&id={arabic.pk}&id={new.pk}",
        "/privacy/",
        "/nowhere/",
        "/search/?q=w",
    )
    page.fill("[name=q]", "elm")
    page.get_by_role("option").wait_for()
    found["suggestions"] = faults(page)
    page.route(
        "**/failure/",
        lambda route: route.fulfill(body=render_to_string("500.html"), content_type="text/html"),
    )
    sign_in(page, visitor)
    visit(
        "/failure/", "/reviews/mine/", f"/reviews/delete/{arabic.pk}/", f"/reviews/write/{long.pk}/"
    )
    assert {address: each for address, each in found.items() if each} == {}
