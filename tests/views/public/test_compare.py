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
