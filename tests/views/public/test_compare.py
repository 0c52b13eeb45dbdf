import re

from rankings.services.catalogue.categories import create_category
from tests.factories import add_reviews, make_entity
from tests.views.public.reading import read, rows


def test_entities_stand_side_by_side_in_the_order_asked(client, town):
    table = rows(client, "/compare/", id=[town[name].pk for name in ("Cedar", "Elm", "Ash")])
    assert table[0] == "Live score 3.27 No reviews yet 3.93"
    assert table[3] == "2021 rank #4 Down 1 Not ranked #2 Down 1"


def test_a_winner_is_named_only_when_the_ranges_are_apart(client, town):
    both = [town["Ash"].pk, town["Birch"].pk]
    assert "do not show a clear winner" in read(client, "/compare/", id=both)
    add_reviews(town["Ash"], [1] * 100)
    add_reviews(town["Birch"], [5] * 100)
    assert "Birch is clearly ahead" in read(client, "/compare/", id=both)


def test_what_cannot_be_compared_is_left_out_and_said(client, town):
    film = make_entity(create_category("films"), "Vertigo")
    page = read(client, "/compare/", id=[*(entity.pk for entity in town.values()), film.pk])
    assert "only colleges are shown" in page
    assert "the first four" in page
    assert "Elm" not in page
    assert "Vertigo" not in page


def test_another_is_added_by_searching(client, town):
    birch, elm = town["Birch"].pk, town["Elm"].pk
    for address in ("/compare/", "/compare/suggestions/"):
        page = client.get(address, {"id": birch, "q": "salem"}).text
        assert f'href="/compare/?id={birch}&amp;id={elm}"' in page
        assert f"id={birch}&amp;id={birch}" not in page


def test_it_shows_the_year_that_was_asked_for_and_keeps_it(client, town):
    ids = [town[name].pk for name in ("Birch", "Dale")]
    table = rows(client, "/compare/", id=ids, year=2020)
    assert table[0] == "2020 score 3.55 Not ranked"
    assert table[2] == "2020 rank #2 Not ranked"
    assert "Live score 4.24 3.64" in table
    page = client.get("/compare/", {"id": ids, "year": 2020, "q": "ash"}).text
    assert f'href="/compare/?id={ids[1]}&amp;year=2020"' in page
    assert f'id={town["Ash"].pk}&amp;year=2020"' in page
    assert "There is no 1999 edition" in read(client, "/compare/", id=ids, year=1999)


def test_an_unknown_id_is_said(client, town):
    page = read(client, "/compare/", id=[town["Ash"].pk, 99999, "x"])
    assert "nothing with the ids 99999, x" in page
    assert "nothing with the id" not in read(client, "/compare/", id=town["Ash"].pk)


def test_ticks_go_along_with_a_links_twin_and_with_the_filters(client, town):
    ash, birch, here = town["Ash"].pk, town["Birch"].pk, "/rankings/colleges/2020/"
    page = client.get(here, {"region": "WA", "id": [ash, birch]}).text
    assert re.findall(r'name="id" value="(\d+)" checked', page) == [str(ash), str(birch)]
    twins = re.findall(r'name="go" value="([^"]*)"', page)
    assert {"/rankings/colleges/live/?region=WA", here, "/compare/?year=2020"} <= set(twins)
    for go, address in {"?page=2": f"{here}?page=2&", "/compare/": "/compare/?"}.items():
        reply = client.get(here, {"go": go, "id": [ash, birch], "city": ""})
        assert reply.url == f"{address}id={ash}&id={birch}"
    assert client.get(here, {"typed": 1, "id": ash}).url == f"{here}?id={ash}"
    assert client.get(here, {"go": "//elsewhere.example/"}).status_code == 200


def test_ticks_outlast_the_tabs_that_have_no_rows_to_tick(client, town):
    ash, ranking = town["Ash"].pk, "/rankings/colleges/"
    for tab in ("methodology/", "unreviewed/"):
        page = client.get(ranking + tab, {"id": ash}).text
        assert f'name="id" value="{ash}" checked' in page
        assert {ranking, "/compare/?year=2021"} <= set(re.findall(r'"go" value="([^"]*)"', page))
        reply = client.get(ranking + tab, {"go": f"{ranking}#who", "id": ash})
        assert reply.url == f"{ranking}?id={ash}#who"
