import re
from html import unescape

import pytest

from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import set_methodology
from tests.factories import make_entity
from tests.lists import fact_with
from tests.views.public.reading import read, rows

RANKING = "/rankings/colleges/"


@pytest.fixture
def saints(town, colleges):
    """Ranked after the last edition, so only in the live ranking."""
    cities = {"Fir": "St. Louis", "Gum": "Saint Louis", "Hazel": "Saint Louis"}
    for rating, (name, city) in zip([5, 4, 3], cities.items(), strict=True):
        town[name] = make_entity(
            colleges, name, ratings=[rating], year=2022, city=city, region="MO"
        )
    make_entity(colleges, "Ivy", city="st louis", region="mo")
    make_entity(colleges, "Shut", city="Reno", region="NV", closed_since=2020)
    refresh_live(colleges)
    return town


def offered(client, address, name, **parameters):
    page = client.get(RANKING + address, parameters).text
    options = re.search(f'<select name="{name}".*?</select>', page, re.DOTALL)[0]
    return re.findall(r'<option value="([^"]+)"', options)


def leads(client, address, **parameters):
    empty = client.get(RANKING + address, parameters).text.partition('<div class="empty">')[2]
    links = re.findall(r'<a [^>]*href="([^"]*)"', empty.partition("<aside")[0])
    return [unescape(link).removeprefix(RANKING) for link in links]


def test_a_place_is_one_filter_everywhere_however_it_is_spelt(client, saints):
    place = {"city": "ST LOUIS", "region": "Mo"}
    assert "Best colleges in Saint Louis, MO" in read(client, f"{RANKING}live/", **place)
    listed = rows(client, f"{RANKING}live/", **place)
    assert [row.split()[:2] for row in listed] == [["1", "Fir"], ["2", "Gum"], ["3", "Hazel"]]
    assert "St. Louis, MO" in listed[0]
    assert len(rows(client, f"{RANKING}live/embed/", **place)) == 3
    assert "Ivy" in read(client, f"{RANKING}unreviewed/", **place)
    download = client.get(f"{RANKING}live/download.csv", place).getvalue().decode()
    assert [line.split(",")[-3:] for line in download.splitlines()[1:3]] == [
        ["1", "St. Louis", "MO"],
        ["2", "Saint Louis", "MO"],
    ]
    ranked = client.get("/api/v1/rankings/colleges/live/", place).json()["results"]
    assert [row["local_rank"] for row in ranked] == [1, 2, 3]
    found = client.get("/api/v1/entities/", place).json()["results"]
    assert [each["name"] for each in found] == ["Fir", "Gum", "Hazel", "Ivy"]


def test_a_city_has_the_spelling_of_its_own_region(client, colleges):
    for city, region in [("LaGrange", "GA"), ("LaGrange", "GA"), ("La Grange", "TX")]:
        make_entity(colleges, ratings=[4], city=city, region=region)
    refresh_live(colleges)
    assert "in La Grange, TX" in read(client, RANKING, city="lagrange", region="tx")
    assert offered(client, "", "city") == ["LaGrange"]


def test_only_places_with_something_to_show_are_offered(client, saints):
    assert offered(client, "2021/", "region") == ["OR", "WA"]
    assert offered(client, "live/", "city") == ["Saint Louis", "Salem", "Seattle", "Tacoma"]
    assert offered(client, "live/", "city", region="WA") == ["Seattle", "Tacoma"]
    assert offered(client, "unreviewed/", "region") == ["MO", "OR"]
    waiting = read(client, f"{RANKING}unreviewed/")
    assert "2 waiting" in waiting
    assert "Shut" not in waiting


def test_an_empty_place_says_why_and_leads_on(client, saints):
    for address in ("live/", "unreviewed/"):
        mixed = {"region": "WA", "city": "salem"}
        assert "We list no colleges in Salem, WA" in read(client, RANKING + address, **mixed)
        assert f"{address}?city=Salem&region=OR" in leads(client, address, **mixed)
    assert leads(client, "live/", **mixed)[0] == "live/?region=WA"
    assert "We list no colleges in Atlantis" in read(client, RANKING, city="Atlantis")
    page = read(client, f"{RANKING}2021/", city="St. Louis")
    assert "The 2021 edition ranks nothing in Saint Louis The live ranking has 3." in page
    assert leads(client, "2021/", city="St. Louis")[0] == "live/?city=Saint+Louis"
    assert "Nothing is ranked in Reno" in read(client, f"{RANKING}live/", city="Reno")


def test_the_sitemap_has_the_canonical_address_of_each_ranked_region(client, saints):
    assert "sitemap-regions.xml" in client.get("/sitemap.xml").text
    found = re.findall(r"<loc>(.*?)</loc>", client.get("/sitemap-regions.xml").text)
    assert found == [f"http://testserver{RANKING}2021/?region={each}" for each in ("OR", "WA")]
    assert f'rel="canonical" href="{found[0]}"' in client.get(found[0]).text


def test_a_page_gives_the_rank_in_its_region_and_crumbs_in_the_common_spelling(client, saints):
    assert "#2 in WA" in read(client, saints["Cedar"].get_absolute_url())
    assert " in " not in read(client, saints["Dale"].get_absolute_url()).partition("Why")[0]
    page = client.get(saints["Fir"].get_absolute_url()).text
    assert f'href="{RANKING}live/?region=MO"><b>#1</b> in' in page
    assert '?region=MO&amp;city=Saint%20Louis"><bdi>Saint Louis' in page


def test_neighbours_are_near_or_alike_and_open(client, colleges):
    cities = ["Ayr", "Bath", "Ayr", "Bath", "Bath", "Bath", *["Cork"] * 6]
    made = [
        make_entity(colleges, name, ratings=[5] * (13 - index) + [1], city=city, region=city[0])
        for index, (name, city) in enumerate(zip("ABCDEFGHIJKL", cities, strict=True))
    ]
    make_entity(colleges, "New", city="ayr", region="a")
    make_entity(colleges, "Shut", city="Ayr", region="A", closed_since=2020)
    fact_with(colleges, "owner", {made[2]: "Public", made[11]: "Public", made[1]: "Private"})
    set_methodology(category=colleges, reason="A fixed prior.", prior_mean=3)
    refresh_live(colleges)
    page = read(client, made[2].get_absolute_url())
    nearby, similar = page.partition("Nearby colleges Live")[2].split("Similar colleges Live")
    assert nearby.strip() == "A Ayr, A 14 reviews 4.00 New ayr, a Not ranked"  # (66 + 30) / 24
    assert re.findall(r"(\w) (?:Bath|Cork)", similar) == ["L", "B", "D", "E"]
