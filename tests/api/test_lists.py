import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rankings.models import Condition
from rankings.services.publishing.editions import publish_year, publish_years
from rankings.services.publishing.live import refresh_live
from tests.api.calls import API, problems, walk
from tests.clock import current_year
from tests.factories import add_reviews
from tests.lists import make_list, worked_list

ROWS = f"{API}/rankings/colleges/by/value"


@pytest.fixture
def value(colleges):
    ranked_list = worked_list(colleges)
    publish_years(category=colleges, ranked_list=ranked_list, years=[2020, 2021])
    return ranked_list


def test_a_lists_rows_give_what_each_factor_added(anyone, value):
    for which in ("", "live/", "2021/", "2021/1/"):
        rows = walk(anyone, f"{ROWS}/{which}?page_size=3")
        assert [(row["rank"], row["entity"]["name"]) for row in rows] == list(enumerate("BACD", 1))
    _b, a, c, _d = rows
    assert a["score"] == pytest.approx(53.0324, abs=5e-5)
    assert (a["grade"], a["best_rank"], a["worst_rank"], a["previous_rank"]) == (None, 1, 2, 2)
    assert [(each["source"], each["value"], round(each["points"], 4)) for each in a["factors"]] == [
        ("fact:graduation", 90, 6.9021),
        ("fact:price", 30000, -3.8697),
    ]
    assert (c["factors"][1]["value"], c["factors"][1]["points"]) == (None, 0)
    filtered = walk(anyone, f"{ROWS}/2021/?fact.price.min=20000&page_size=1")
    assert [(row["rank"], row["local_rank"]) for row in filtered] == [(2, 1), (4, 2)]


def test_a_category_leads_to_its_lists_their_recipes_and_their_editions(anyone, colleges, value):
    price = colleges.facts.get(slug="price")
    later = {"from_year": current_year() + 1, "conditions": [Condition(fact=price, maximum=9)]}
    make_list(colleges, {"reviews": 100}, "value", **later)
    [listed] = walk(anyone, anyone.get(f"{API}/categories/colleges/").json()["lists"])
    coming, present = walk(anyone, listed["recipes"])
    assert anyone.get(listed["url"]).json() == {**listed, "recipe": present}
    assert (coming["status"], present["to_year"]) == ("scheduled", current_year())
    assert coming["conditions"] == [{"fact": "price", "min": None, "max": 9, "choices": []}]
    assert [tuple(each.values()) for each in present["factors"]] == [
        ("fact:graduation", "Graduation", 60, False),
        ("fact:price", "Price", 40, True),
    ]
    latest, first = walk(anyone, f"{listed['editions']}?page_size=1")
    assert (latest["list"], latest["methodology"], latest["priors"]) == ("value", None, [])
    assert latest["moves_from"]["url"] == first["url"] == f"http://testserver{ROWS}/2020/1/"
    assert anyone.get(latest["url"]).json()["edition"] == latest


def test_a_list_and_the_star_ranking_are_never_mixed(anyone, colleges, value):
    a = colleges.entities.get(name="A")
    add_reviews(a, [5])
    loved = make_list(colleges, {"reviews": 100}, "loved")
    publish_year(category=colleges, ranked_list=loved, year=2020)
    refresh_live(colleges)
    assert walk(anyone, f"{API}/categories/colleges/editions/") == []
    assert [row["reviews"] for row in walk(anyone, f"{API}/rankings/colleges/")] == [1]
    assert [
        row["provisional"] for row in anyone.get(f"{API}/entities/{a.pk}/").json()["history"]
    ] == [True]
    for address in ("2020", "by/loved/2021", "by/nothing"):
        assert problems(anyone.get(f"{API}/rankings/colleges/{address}/"))[0] == 404
    edition = anyone.get(f"{API}/rankings/colleges/by/loved/2020/").json()["edition"]
    assert [(each["source"], each["prior_weight"]) for each in edition["priors"]] == [
        ("reviews", 10)
    ]
    assert edition["methodology"]["prior_weight"] == 10


def test_a_lists_page_is_not_modified_until_its_recipe_changes(anyone, colleges, value):
    asking = {"If-None-Match": anyone.get(f"{ROWS}/live/")["ETag"]}
    assert anyone.get(f"{ROWS}/live/", headers=asking).status_code == 304
    make_list(colleges, {colleges.facts.get(slug="price"): -100}, "value")
    assert anyone.get(f"{ROWS}/live/", headers=asking).json()["results"][0]["entity"]["name"] == "E"


def test_more_editions_take_no_more_queries(anyone, value, django_assert_num_queries):
    address = f"{API}/categories/colleges/lists/value/editions/"
    with CaptureQueriesContext(connection) as for_one:
        anyone.get(f"{address}?page_size=1")
    with django_assert_num_queries(len(for_one)):
        assert len(anyone.get(address).json()["results"]) == 2
