import pytest
from playwright.sync_api import expect

from tests.factories import PASSWORD

pytestmark = pytest.mark.slow


def test_make_a_token_and_try_it_in_the_docs(page, sign_in, visitor, live_server):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    sign_in(page, visitor)
    page.goto("/accounts/tokens/")
    page.get_by_label("Name", exact=True).fill("Docs")
    page.get_by_role("button", name="Make the token").click()
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    secret = page.inner_text("#secret")

    page.goto("/api/v1/docs/")
    page.click(".btn.authorize")
    page.fill(".modal-ux input", secret)
    page.click(".modal-ux .authorize")
    page.click(".modal-ux .btn-done")
    call = page.locator("[id$=-get_me]")
    for button in (".opblock-summary-control", ".try-out__btn", ".execute"):
        call.locator(button).click()
    expect(call.locator(".live-responses-table")).to_contain_text('"name": "Docs"')
    assert [url for url in requested if not url.startswith((live_server.url, "data:"))] == []
