import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import timezone
from playwright.sync_api import expect

from tests.factories import make_entity, make_user
from tests.roles import make_moderator
from tests.services.moderating import write

pytestmark = pytest.mark.slow


def test_from_a_report_to_the_authors_notice(page, sign_in, colleges):
    author, reader = make_user("Author"), make_user("Reader")
    elm = make_entity(colleges, "Elm College")
    write(author, elm, 1, text="Ring the dean at home on 555-0100.")

    def become(user):
        page.context.clear_cookies()
        sign_in(page, user)

    become(reader)
    page.goto(elm.get_absolute_url())
    page.get_by_role("link", name="Report").click()
    page.get_by_label("Personal information about someone").check()
    page.get_by_role("button", name="Send the report").click()
    expect(page.get_by_role("status").first).to_contain_text("Thank you")
    expect(page.get_by_text("555-0100")).to_be_visible()

    become(make_moderator())
    page.goto("/staff/moderation/")
    assert Axe().run(page).violations_count == 0
    page.get_by_role("checkbox").check()
    page.get_by_label("Reason for hiding").select_option("personal")
    page.get_by_role("button", name="Hide").click()
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()

    become(reader)
    page.goto(elm.get_absolute_url())
    expect(page.get_by_text("555-0100")).to_have_count(0)
    page.goto("/accounts/notices/")
    expect(page.get_by_text("that you reported is now hidden")).to_be_visible()

    become(author)
    page.locator(".menu summary").click()
    page.get_by_role("link", name="Notices").click()
    expect(page.get_by_text("A moderator hid your review of Elm College")).to_contain_text(
        "Reason: Personal information about someone."
    )


def test_neither_enter_nor_a_lookalike_button_decides_a_burst(page, sign_in, colleges):
    elm = make_entity(colleges)
    for _ in range(10):
        write(make_user(date_joined=timezone.now()), elm)
    sign_in(page, make_moderator())
    page.goto(f"/staff/moderation/bursts/{elm.pk}/")
    expect(page.get_by_role("button", name="Suspend")).to_have_text(["Suspend the ticked authors"])
    page.get_by_role("checkbox").first.check()
    page.get_by_role("checkbox").first.press("Enter")
    expect(page.get_by_text("Nothing was decided.")).to_be_visible()
    page.get_by_label("Reason for hiding").last.select_option("fake")
    page.get_by_role("button", name="Hide", exact=True).click()
    expect(page.get_by_text("Hid 1 review.")).to_be_visible()
    assert elm.reviews.filter(status="held").count() == 9

    page.get_by_label("Reason for hiding").first.select_option("fake")
    page.get_by_text("Suspend everyone in it").click()
    page.get_by_role("button", name="Suspend the authors of all 9 reviews").click()
    expect(page.get_by_text("No burst is on hold")).to_be_visible()
