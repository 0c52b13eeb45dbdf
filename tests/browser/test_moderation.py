from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.factories import make_entity, make_user
from tests.roles import make_moderator
from tests.services.moderating import write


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
