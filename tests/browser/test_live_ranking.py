import pytest

from tests.faults.scenes import make_elm
from tests.processes.running import PATIENCE

pytestmark = pytest.mark.slow


def test_a_new_visitors_review_moves_the_live_ranking_through_the_worker(new_site, open_page):
    site = new_site(DJANGO_SETTINGS_MODULE="tests.processes.unswept")
    server = site.serve()
    with site.attached():
        make_elm()
    page = open_page(server.url)
    page.set_default_timeout(PATIENCE * 1000)

    def scores():
        page.goto("/rankings/colleges/live/")
        return page.locator(".ranking tbody .score").all_inner_texts()

    page.goto("/accounts/signup/")
    page.fill("[name=display_name]", "Robin")
    page.fill("[name=email]", "robin@example.com")
    page.fill("[name=password1]", "correct horse battery")
    page.fill("[name=birth_date]", "1990-05-17")
    with page.expect_navigation():
        page.get_by_role("button", name="Make my account").click()
    # m = (5 + 2.5 + 18 × 3) / 20 = 3.075. Elm has 45.75 / 13, and Oak 35.75 / 12.
    assert scores() == ["3.52", "2.98"]

    page.get_by_role("link", name="Oak").click()
    page.get_by_role("link", name="Write a review").first.click()
    page.get_by_label("5 stars").check(force=True)
    with page.expect_navigation():
        page.get_by_role("button", name="Post review").click()

    # Now m = (5 + 10/3 + 18 × 3) / 20 = 3.1167. Elm has 46.17 / 13, and Oak 41.17 / 13.
    server.wait_until(lambda: scores() == ["3.55", "3.17"], "the worker to refresh the ranking")
