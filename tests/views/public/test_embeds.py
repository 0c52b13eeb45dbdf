import re
from html import unescape

import pytest

from rankings.models import Entity
from rankings.services.publishing.editions import publish_year, withdraw_edition
from rankings.services.publishing.live import refresh_live
from rankings.views.public.sharing import embeds
from tests.clock import current_year
from tests.factories import make_entity
from tests.lists import worked_list
from tests.views.public.reading import rows, words

VALUE = "/rankings/colleges/by/value/"


@pytest.fixture
def value(colleges):
    for name, region in zip("ABCD", ["East", "West", "East", "East"], strict=True):
        make_entity(colleges, name, region=region, ratings=[4])
    value = worked_list(colleges)
    refresh_live(colleges)
    return value


def test_it_lists_the_top_with_its_site_and_edition(client, value, monkeypatch):
    assert rows(client, f"{VALUE}embed/", top=2) == ["1 B West 53.9", "2 A East 53.0"]
    page = client.get(f"{VALUE}{current_year()}/embed/").text
    assert f"Best value Live {current_year()}, provisional" in words(page)
    assert "Reviewsite See all 4 ranked" in words(page)
    assert "<script" not in page
    assert page.count("<a ") == page.count('target="_blank"') == 6
    monkeypatch.setattr(embeds, "MOST_ROWS", 3)
    assert len(rows(client, "/rankings/colleges/embed/", top=10**9)) == 3


def test_a_filtered_one_has_local_ranks_and_names_its_filters(client, value):
    filters = {"region": "East", "fact.graduation.max": 70}
    found = rows(client, f"{VALUE}embed/", **filters)
    assert found == ["1 C #3 overall · East 50.0", "2 D #4 overall · East 43.1"]
    page = words(client.get(f"{VALUE}embed/", filters).text)
    assert re.search("Best value in East .* Filtered by .*Graduation.*70", page)


def test_it_says_when_its_edition_is_no_longer_in_force(client, colleges, value):
    def page(address):
        return words(client.get(f"/rankings/colleges/{address}embed/").text)

    publish_year(category=colleges, year=2020)
    assert "corrected" not in page("2020/1/")
    second = publish_year(category=colleges, year=2020, correction="A slip.")
    assert "has since been corrected" in page("2020/1/")
    assert "2020 edition, revision 2" in page("2020/")
    withdraw_edition(edition=second, reason="Another slip.")
    assert "The 2020 edition was withdrawn" in page("2020/")
    assert "This edition was withdrawn" in page("2020/2/")
    assert "provisional" in page("")


def test_everyone_gets_the_same_answer_and_no_cookie_even_for_an_error(client, value, visitor):
    statuses = {
        f"{VALUE}embed/": 200,
        f"{VALUE}embed/?fact.price.min=x": 400,
        f"{VALUE}1999/embed/": 404,
        f"{VALUE}1999/7/embed/": 404,
        "/rankings/nothing/embed/": 404,
        f"/reviews/{Entity.objects.first().pk}/badge.svg": 200,
        "/reviews/999999/badge.svg": 404,
    }

    def answers():
        found = {address: client.get(address) for address in statuses}
        for address, response in found.items():
            assert response.status_code == statuses[address]
            assert not response.cookies
            assert "Vary" not in response
            assert response["Cache-Control"].startswith("public")
            assert response["Cross-Origin-Resource-Policy"] == "cross-origin"
            assert ("X-Frame-Options" in response) == address.endswith(".svg")
        return [(each.content, dict(each.headers)) for each in found.values()]

    strangers = answers()
    client.force_login(visitor)
    assert answers() == strangers
    client.cookies.load({"sessionid": "expired-long-ago", "messages": "unreadable"})
    assert answers() == strangers


@pytest.mark.parametrize("address", [VALUE + "embed/", "/reviews/{}/badge.svg"])
def test_an_etag_holds_until_what_is_shown_changes(
    client, colleges, value, address, django_assert_num_queries
):
    address = address.format(Entity.objects.get(name="A").pk)
    known = {"If-None-Match": client.get(address)["ETag"]}
    with django_assert_num_queries(3 if address.endswith(".svg") else 1):
        again = client.get(address, headers=known)
    assert (again.status_code, again.content) == (304, b"")
    assert ("X-Frame-Options" in again) == address.endswith(".svg")
    publish_year(category=colleges, year=2020)
    publish_year(category=colleges, ranked_list=value, year=2020)
    assert client.get(address, headers=known).status_code == 200


def test_a_rankings_page_leads_to_a_snippet_that_keeps_its_filters(client, value):
    ranking = client.get(f"{VALUE}live/?region=East").text
    [address] = re.findall(r'href="([^"]*snippet/[^"]*)"', ranking)
    page = client.get(f"{address}&top=3&theme=light").text
    snippet = unescape(re.search(r"<textarea[^>]*>(.*?)</textarea>", page)[1])
    source = f"http://testserver{VALUE}live/embed/?top=3&amp;region=East&amp;theme=light"
    assert snippet.startswith(f'<iframe src="{source}" title="Best value in East, on Reviewsite"')
    assert '<input type="hidden" name="region" value="East">' in page
