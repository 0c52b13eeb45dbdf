import pytest
from django.template.loader import render_to_string
from django.test import Client

from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import set_methodology
from tests.views.public.reading import read

ODD = ["", "0", "-1", "1.5", "²", "٣", "9" * 5000, "%_\\'\"", "مدرسة", "🎓", "a " * 3000]


def test_an_odd_value_gives_a_proper_page(client, town):
    names = ["page", "region", "city", "q", "category", "id", "sort", "stars", "rating"]
    ash = town["Ash"]
    listings = ["/rankings/colleges/", "/rankings/colleges/unreviewed/", "/search/", "/compare/"]
    for address in [*listings, ash.get_absolute_url(), f"/reviews/write/{ash.pk}/"]:
        for value in ODD:
            assert read(client, address, **dict.fromkeys(names, value))


@pytest.mark.parametrize(
    "address",
    [
        "/rankings/nothing/",
        "/rankings/nothing/methodology/",
        "/rankings/colleges/2020/99999999999/",
        f"/rankings/colleges/{'9' * 30}/",
        f"/reviews/{'9' * 18}/x/",
        f"/reviews/{'9' * 30}/x/",
        "/reviews/write/0/",
        "/sitemap-reviews.xml?p=x",
        "/logo.png",
    ],
)
def test_an_odd_address_gets_the_designed_404(client, colleges, address):
    assert "We can’t find that page" in read(client, address, status=404)


@pytest.mark.parametrize(
    "values", [{"prior_weight": 1e300}, {"prior_weight": 1e-300}, {"half_life": 1e-9}]
)
def test_an_extreme_methodology_still_gives_numbers(client, colleges, town, values):
    set_methodology(category=colleges, reason="A trial.", **values)
    refresh_live(colleges)
    for address in ("/rankings/colleges/methodology/", town["Ash"].get_absolute_url()):
        page = read(client, address)
        assert not {"nan", "inf"} & set(page.lower().replace(".", " ").split())
        assert max(map(len, page.split())) < 400


@pytest.mark.parametrize("status", [400, 500, 503])
def test_pages_for_failures_need_no_database(status):
    assert "Go to the home page" in render_to_string(f"{status}.html")


def test_refusals_get_designed_pages(member, town):
    assert "This page is not open to you" in read(member, "/staff/", status=403)
    without_token = Client(enforce_csrf_checks=True).post(f"/reviews/write/{town['Ash'].pk}/")
    assert without_token.status_code == 403
    assert "That form has expired" in without_token.text
