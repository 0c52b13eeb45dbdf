import pytest

from rankings.services.catalogue.categories import create_category
from rankings.services.catalogue.merging import merge_entities
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import set_methodology
from tests.api.calls import API, problems, walk
from tests.factories import add_reviews, make_entity


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["Elm College", "St. Mary's École", "Elm Park"]),
        ("q=ecole+st+marys", ["St. Mary's École"]),
        ("q=elm&category=parks", ["Elm Park"]),
        ("q=%F0%9F%8E%93%25", []),
        ("category=colleges&external_id=00123", ["Elm College"]),
        ("region=North&city=Alder&q=", ["Elm College"]),
        ("reviewed=true", ["St. Mary's École"]),
        ("reviewed=false", ["Elm College", "Elm Park"]),
    ],
)
def test_search_and_filters(anyone, elm, query, expected):
    make_entity(elm.category, "St. Mary's École", ratings=[4], region="North")
    make_entity(create_category("parks"), "Elm Park", external_id="00123")
    assert [row["name"] for row in walk(anyone, f"{API}/entities/?{query}")] == expected


def test_an_entity_has_its_score_at_once_and_its_history(anyone, colleges, elm):
    set_methodology(category=colleges, reason="A fixed m.", prior_mean=3.5)
    add_reviews(elm, [5, 5, 5, 5])
    publish_year(category=colleges, year=2020)
    refresh_live(colleges)
    add_reviews(elm, [5, 5], year=2021)

    response = anyone.get(f"{API}/entities/{elm.pk}/")
    entity = response.json()
    assert (entity["score"], entity["mean"], entity["reviews"]) == (4.0625, 5, 6)
    assert entity["low"] < entity["score"] < entity["high"]
    assert entity["histogram"] == {"1": 0, "2": 0, "3": 0, "4": 0, "5": 6}
    assert (entity["live"]["rank"], entity["live"]["reviews"]) == (1, 4)
    assert [(year["provisional"], year["rank"]) for year in entity["history"]] == [
        (False, 1),
        (True, 1),
    ]
    assert b"threshold" not in response.content


def test_an_entity_without_reviews_has_no_score(anyone, elm):
    entity = anyone.get(f"{API}/entities/{elm.pk}/").json()
    assert [entity[name] for name in ("score", "low", "high", "mean", "live")] == [None] * 5
    assert (entity["reviews"], entity["history"]) == (0, [])


def test_a_merged_entity_redirects_and_is_not_listed(anyone, elm):
    twin = make_entity(elm.category, "Elm Coll.")
    merge_entities(keep=elm, duplicates=[twin], by=None)
    response = anyone.get(f"{API}/entities/{twin.pk}/reviews/?rating=5")
    assert problems(response) == (308, (None, "moved"))
    assert response["Location"] == f"http://testserver{API}/entities/{elm.pk}/reviews/?rating=5"
    assert [row["id"] for row in walk(anyone, f"{API}/entities/")] == [elm.pk]
