import re

import pytest
from django.core import mail
from playwright.sync_api import expect

from rankings.models import Review
from rankings.services.publishing.live import refresh_live
from tests.factories import PASSWORD, add_reviews, make_entity, run_jobs


@pytest.fixture
def garfield(transactional_db, colleges):
    make_entity(colleges, "Garfield High", city="Akron", ratings=[2])
    garfield = make_entity(colleges, "Garfield High", city="Seattle")
    add_reviews(garfield, [4, 5], text="Good.")
    return garfield


def sign_in_and_post(page, user):
    page.get_by_role("main").get_by_role("link", name="Sign in").click()
    page.fill("[name=login]", user.email)
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your review")).to_have_value("A fine band.")
    page.get_by_role("button", name="Post review").click()


def sign_up_and_post_from_the_mail(page, phone, email):
    page.get_by_label("Display name").fill("Robin")
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Date of birth").fill("1990-05-17")
    page.get_by_role("button", name="Make my account").click()
    expect(page.get_by_role("heading", name="Check your mail")).to_be_visible()
    run_jobs()
    phone.goto(re.search(r"http\S+/accounts/\S+", mail.outbox[-1].body)[0])
    expect(phone.get_by_role("region", name="Review of Garfield")).to_contain_text("A fine band.")
    for field in phone.get_by_label("Password").all():
        field.fill(PASSWORD)
    phone.get_by_role("button", name="Confirm and post review").click()


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
@pytest.mark.parametrize("width", [pytest.param(1280, marks=pytest.mark.slow), 360])
def test_from_search_to_a_posted_review(
    live_server, open_page, garfield, visitor, settings, width, scripts
):
    settings.IS_PUBLIC = settings.HAS_MAIL_SERVER = True
    device = {"viewport": {"width": width, "height": 800}, "java_script_enabled": scripts}
    page = open_page(live_server.url, **device)
    page.goto("/")
    page.fill("[name=q]", "seattle garf")
    if scripts:
        expect(page.get_by_role("option")).to_have_text(["Garfield HighCollege · Seattle"])
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
    else:
        page.keyboard.press("Enter")
        page.get_by_role("link", name="Garfield High").click()

    page.get_by_role("link", name="Write a review").click()
    page.get_by_role("radio", name="3 stars: Average").check()
    page.keyboard.press("ArrowRight")
    page.get_by_label("Your review").fill("A fine band.")
    page.get_by_label("Title").press("Enter")

    if width == 360:
        email, first_browser, page = "robin@example.com", page, open_page(live_server.url, **device)
        sign_up_and_post_from_the_mail(first_browser, page, email)
    else:
        email = visitor.email
        sign_in_and_post(page, visitor)
    expect(page.locator(".summary")).to_contain_text("From 3 reviews")
    expect(page.locator("#reviews")).to_contain_text("Plain average 4.33")

    page.get_by_role("button", name="Helpful").first.click()
    expect(page.get_by_role("button", name="Helpful (1)", pressed=True)).to_be_visible()
    written = Review.objects.filter(user__email=email)
    assert written.values_list("entity", "rating", "text").get() == (
        garfield.pk,
        4,
        "A fine band.",
    )


@pytest.mark.slow
def test_ticks_outlast_filters_without_scripts(live_server, open_page, garfield, colleges):
    refresh_live(colleges)
    page = open_page(live_server.url, java_script_enabled=False)
    page.goto("/rankings/colleges/?city=seattle")
    page.get_by_role("checkbox").check()
    page.get_by_role("button", name="Remove the filter").click()
    page.get_by_label("City").select_option("Akron")
    page.get_by_role("button", name="Filter", exact=True).click()
    page.get_by_role("checkbox", checked=False).first.click()
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".comparison thead .facts")).to_have_text(["Akron", "Seattle"])


def test_a_double_click_sends_a_form_once(page, garfield):
    page.goto(f"/reviews/write/{garfield.pk}/?rating=4")
    sent = page.get_by_role("button", name="Post review").evaluate(
        """button => {
            const sent = [];
            addEventListener("submit", (event) => {
                sent.push(!event.defaultPrevented);
                event.preventDefault();
            });
            button.click();
            button.click();
            return sent;
        }"""
    )
    assert sent == [True, False]
