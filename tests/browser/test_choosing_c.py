import re

import pytest
from playwright.sync_api import expect

from rankings.models import Edition, Standing
from rankings.services.publishing.editions import publish_years
from tests.analysed import make_enough_neighborhoods, make_neighborhoods
from tests.factories import run_jobs

pytestmark = pytest.mark.slow


def published_numbers():
    editions = Edition.objects.published().order_by("pk")
    standings = Standing.objects.filter(edition__in=editions).order_by("edition", "position")
    return list(editions.values()), list(standings.values())


def test_staff_go_from_the_comparison_to_a_new_c_and_past_editions_stay(page, sign_in, admin_user):
    category = make_enough_neighborhoods()
    publish_years(category=category, years=[2020, 2021])
    before = published_numbers()
    sign_in(page, admin_user)
    page.goto("/rankings/neighborhoods/2021/")
    edition_page = page.locator("main").inner_text()

    page.goto("/staff/")
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_label("Finding")).to_contain_text("took Larkspur from unranked to 1st")
    expect(page.locator(".chart svg").first).to_contain_text("Threshold rank")
    expect(page.locator("#everyone tbody th").first).to_have_text("Oak Park")
    page.get_by_label("Prior weight (C)").fill("1")
    page.get_by_role("button", name="Try these").click()
    expect(page.locator("#everyone tbody th").first).to_have_text("Larkspur")

    page.get_by_role("link", name="Choose C and T").click()
    expect(page.get_by_label("Finding")).to_contain_text("We recommend C = 1, in place of 10.")
    page.get_by_label("Finding").get_by_role("link", name="Preview C = 1").click()
    expect(page.get_by_label("Finding")).to_contain_text("Larkspur would head the list")
    page.get_by_label("Reason").fill("It forecasts next year's reviews best.")
    page.get_by_role("button", name="Adopt from 2022").click()
    expect(page.get_by_label("Finding")).to_contain_text("Keep C = 1.")

    run_jobs()
    live = category.editions.live().get()
    assert (live.prior_weight, live.standings.get(position=1).entity.name) == (1, "Larkspur")
    assert published_numbers() == before
    page.goto("/rankings/neighborhoods/2021/")
    assert page.locator("main").inner_text() == edition_page


def test_showing_one_entity_takes_the_settings_as_they_are_typed(
    page, sign_in, admin_user, monkeypatch
):
    monkeypatch.setattr("rankings.charts.chart._render", lambda spec: "<svg></svg>")
    elm = make_neighborhoods().entities.get(name="Elm Row")
    sign_in(page, admin_user)
    page.goto(f"/staff/manipulation/neighborhoods/?entity={elm.pk}")
    finding, search = page.locator(".headline"), page.get_by_label("Name, place or id")
    show = page.get_by_role("button", name="Show for one neighborhood")

    page.get_by_label("Top N").fill("1")
    page.get_by_label("Top N").press("Enter")
    expect(finding).to_contain_text(re.compile("Elm Row is 2nd.* win a place in the top 1"))

    page.get_by_label("Top N").fill("2")
    search.fill("lark")
    show.click()
    expect(finding).to_contain_text(re.compile("Larkspur is 3rd.* win a place in the top 2"))

    search.clear()
    show.click()
    expect(finding).to_contain_text("a typical neighborhood into the top 2")
