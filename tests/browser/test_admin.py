import pytest
from playwright.sync_api import expect

from rankings.models import Entity
from tests.factories import add_reviews

pytestmark = pytest.mark.slow


def test_an_owner_runs_the_site_without_a_terminal(page, sign_in, admin_user):
    def follow(name):
        page.get_by_role("main").get_by_role("link", name=name, exact=True).first.click()

    def press(name, outcome):
        page.get_by_role("button", name=name, exact=True).click()
        expect(page.locator(".messagelist")).to_contain_text(outcome)

    sign_in(page, admin_user)
    page.goto("/admin/")
    for width in (360, 1000, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == width
    follow("Add a category")
    page.get_by_label("Name:").press_sequentially("Parks")
    page.get_by_label("Singular:").fill("park")
    page.get_by_label("Plural:").fill("parks")
    press("Save", "was added")
    page.goto("/admin/rankings/entity/add/")
    page.get_by_label("Category:").select_option(label="Parks")
    page.get_by_label("Name:").fill("Élan Green")
    press("Save", "was added")
    add_reviews(Entity.objects.get(category__slug="parks"), [5, 4])
    add_reviews(Entity.objects.get(), [1], text="Cheap watches!")

    page.goto("/admin/")
    follow("Publish past years")
    press("Publish past years", "Published Parks 2020, 2021")

    follow("Reviews")
    page.locator("#searchbar").fill("cheap watches")
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".paginator")).to_have_text("1 review")
    page.locator("#action-toggle").check()
    page.get_by_label("Action:").select_option(label="Hide")
    page.get_by_role("button", name="Go").click()
    page.get_by_label("Spam or advertising").check()
    press("Hide", "Hid 1 review.")

    page.goto("/admin/rankings/edition/")
    follow("Parks 2020")
    follow("Publish a correction")
    page.get_by_label("Reason:").fill("An advertisement was counted.")
    press("Publish a correction", "Published Parks 2020, revision 2.")
    follow("Parks 2020, revision 2")
    expect(page.locator(".field-reviews .readonly")).to_have_text("2")
