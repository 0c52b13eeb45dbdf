from html.parser import HTMLParser

import pytest

from rankings.models import RankedList, Recipe, StaffAction
from rankings.services.publishing.editions import publish_year, publish_years
from tests.factories import add_reviews, make_entity
from tests.lists import fact_with, make_list, worked_list
from tests.roles import make_editor
from tests.views.staff.analysis.reading import finding_of, rows_of, text_of

NEW, VALUE = "/staff/lists/colleges/new/", "/staff/lists/colleges/by/value/"
WORKED = {
    "percent-fact:graduation": "60%",
    "percent-fact:price": "40",
    "better-fact:price": "low",
    "years_averaged": 3,
    "year": 2020,
}
EVEN = WORKED | {"percent-fact:graduation": "80", "percent-fact:price": "20"}


class Inputs(HTMLParser):
    """What the page's inputs hold."""

    def __init__(self, response):
        super().__init__()
        self.values = {}
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.values[attrs["name"]] = attrs.get("value", "")


@pytest.fixture
def editor(client, db):
    client.force_login(make_editor())
    return client


@pytest.fixture
def value(colleges):
    return worked_list(colleges, year=2020)


def change(client, typed, page=None):
    return client.post(VALUE, Inputs(page or client.get(VALUE)).values | typed | {"save": ""})


def test_a_preview_saves_nothing_and_shows_the_top_and_the_gaps(editor, value):
    response = editor.post(NEW, WORKED | {"name": "Half typed"})

    assert finding_of(response) == (
        "This recipe would rank 4 of 5 colleges in 2020. B would come first."
    )
    assert "B 1 53.9 70 10,000 A 2 53.0 90 30,000 C 3 50.0 70 none" in text_of(response)
    assert "Graduation 60 0.63 4 100% Price 40 0.50 3 75%" in text_of(response)
    assert "1 of the top 3 lacks a factor" in text_of(response)
    assert Inputs(response).values["name"] == "Half typed"
    assert Recipe.objects.count() == 1
    rows = rows_of(editor.post(NEW, WORKED | {"download": "lacking"}))
    assert [(row["College"], row["Lacks"], row["Year"]) for row in rows] == [("C", "Price", "2020")]


def test_a_change_shows_who_would_move_and_whom_a_condition_shuts_out(editor, value):
    text = text_of(editor.post(VALUE, EVEN | {"maximum-fact:price": "$30,000"}))

    assert "3 would move, by a median of 1 place" in text
    assert "Would rise most College Rank now New rank A 2 1 D 4 3" in text
    assert "Would drop off the list College Rank now New rank C 3 unranked" in text
    assert "Price: at most 30,000 4 0 1" in text


def test_a_slip_is_pointed_out_with_the_way_to_mend_it(editor, colleges, value):
    fact_with(colleges, "graduation", {"D": 5000}, year=2020)
    response = editor.post(VALUE, WORKED)
    assert "Graduation 2020 5,000 90" in text_of(response)
    assert f"/fact/of/{colleges.entities.get(name='D').pk}/" in response.text


def test_values_too_old_for_the_year_are_named(editor, value):
    text = text_of(editor.post(NEW, WORKED | {"year": 2026}))
    assert "in this preview, since it has no value from 2021 to 2026. Its newest is of 2020" in text
    assert "Price counts for nothing in the live ranking" in text_of(editor.post(NEW, WORKED))


@pytest.mark.parametrize(("ratings", "ranked"), [([], "no college"), ([5], "1 of 1 college")])
def test_a_bare_site_can_be_previewed_and_compared(editor, colleges, ratings, ranked):
    make_entity(colleges, ratings=ratings)
    typed = {"percent-reviews": 100, "years_averaged": 3, "name": "Value", "reason": "Why"}

    assert f"would rank {ranked}" in finding_of(editor.post(NEW, typed))
    editor.post(NEW, typed | {"save": ""})
    assert editor.get(f"{VALUE}compare/").status_code == 200


def test_an_editor_saves_a_new_list_once(editor, colleges, value):
    fact_with(colleges, "control", {"A": "Public", "B": "Private", "D": "Public"})
    typed = WORKED | {"choices-fact:control": "Public", "name": "Best public", "reason": "Why"}

    assert editor.post(NEW, typed | {"save": ""}).url == "/staff/lists/colleges/"
    again = editor.post(NEW, typed | EVEN | {"save": ""})

    assert "has the slug “best-public” already" in text_of(again)
    recipe = RankedList.objects.get(slug="best-public").recipes.get()
    assert [(f.key, f.percent, f.low_is_better) for f in recipe.factors.all()] == [
        ("fact:graduation", 60, False),
        ("fact:price", 40, True),
    ]
    assert recipe.conditions.get().choices == ["Public"]
    assert StaffAction.objects.filter(action="Made a list", reason="Why").exists()


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"percent-fact:price": "35"}, "add up to 115"),
        ({"percent-fact:price": "lots"}, "is not a number"),
        ({"minimum-fact:price": "1.500"}, "can be read two ways"),
        ({"from_year": "2020"}, "those years are frozen"),
        ({"reason": ""}, "Give a reason for the public"),
    ],
)
def test_a_refusal_comes_back_with_what_was_typed(editor, value, typed, why):
    publish_year(category=value.category, ranked_list=value, year=2020)
    response = change(editor, EVEN | {"name": "Renamed", "reason": "Why"} | typed)

    assert response.status_code == 400
    assert why in text_of(response)
    kept = {"name": "Renamed", "percent-fact:graduation": "80"} | typed
    assert {name: Inputs(response).values.get(name, "") for name in kept} == kept
    assert (Recipe.objects.count(), RankedList.objects.get().name) == (1, "Best value")


def test_a_new_name_adds_no_version(editor, value):
    change(editor, WORKED | {"name": "Renamed"})
    assert (Recipe.objects.count(), RankedList.objects.get().name) == (1, "Renamed")


def test_a_page_from_before_anothers_change_asks_again(editor, colleges, value):
    opened = editor.get(VALUE)
    make_list(colleges, {"reviews": 100}, "value")

    asked = change(editor, EVEN | {"reason": "Why"}, opened)
    assert "the recipe was changed to: Review score 100%" in text_of(asked)
    change(editor, EVEN | {"reason": "Why"}, asked)
    assert [factor.percent for factor in Recipe.objects.latest("pk").factors.all()] == [80, 20]


def test_an_analyst_may_preview_and_not_save(analyst, value):
    assert analyst.post(VALUE, EVEN).status_code == 200
    assert change(analyst, EVEN | {"name": "Mine", "reason": "Why"}).status_code == 403


def test_facts_alone_leave_no_methods_to_compare(analyst, value):
    assert "no review or question factor" in finding_of(analyst.get(f"{VALUE}compare/"))


def test_one_review_over_the_threshold_makes_a_newcomer_from_unranked(analyst, colleges):
    make_entity(colleges, "Steady", ratings=[5, 4] * 10)
    make_entity(colleges, "Plain", ratings=[3] * 5)
    add_reviews(make_entity(colleges, "Leaper", ratings=[5] * 4), [5], year=2021)
    make_list(colleges, {"reviews": 100}, "value")

    page = analyst.get(f"{VALUE}compare/?top=1")
    assert finding_of(page) == (
        "In an average year the Bayesian top 1 has 0.0 newcomers, and the threshold method's"
        " has 1.0."
    )
    rows = rows_of(analyst.get(f"{VALUE}compare/?top=1&download=agreement"))
    assert [(row["Year"], row["Ranked: Threshold"], row["In both tops"]) for row in rows] == [
        ("2020", "2", "1"),
        ("2021", "3", "0"),
    ]
    assert "Leaper 2 1" in text_of(page)


def test_a_preview_warns_of_a_frozen_first_year(editor, value):
    publish_year(category=value.category, ranked_list=value, year=2020)
    pages = {year: editor.post(VALUE, EVEN | {"from_year": year}) for year in (2020, 2021, "x", "")}
    assert [year for year, page in pages.items() if "are frozen" in text_of(page)] == [2020]


def test_only_years_with_something_to_rank_are_offered(editor, colleges):
    size = fact_with(colleges, "size", {"A": 1}, year=2010)
    ranked_list = make_list(colleges, {size: 100})
    publish_years(category=colleges, ranked_list=ranked_list, years=range(2010, 2016))
    assert "unpublished" not in text_of(editor.get("/staff/lists/colleges/"))

    fact_with(colleges, "size", {"A": 2}, year=2012)
    assert "2 past years are unpublished" in text_of(editor.get("/staff/lists/colleges/"))
