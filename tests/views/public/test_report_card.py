"""An entity's grades and facts. The expected points were worked out by hand."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rankings.caching.results import forget_everything
from rankings.models import Condition, Factor
from rankings.services.catalogue.fact_values import set_values
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.lists import set_list
from rankings.services.publishing.live import refresh_live
from tests.clock import current_year
from tests.factories import make_entity, make_fact
from tests.views.public.reading import read, rows

LAST = current_year() - 1
THEN = LAST - 3


class Town:
    def __init__(self, category):
        self.category = category
        self.a, self.b, self.c, self.d, self.e = a, b, c, d, e = [
            make_entity(category, name) for name in "ABCDE"
        ]
        rates = {a: {THEN: 90}, b: 70, c: 70, d: 50}
        self.rate = make_fact(category, "Graduation", rates, format="percent", source="A census")
        prices = {a: 30_000, b: 10_000, d: 20_000, e: 5_000}
        self.price = make_fact(category, "Price", prices, format="money", source="A census")

    def set_list(self, slug="best", *, factors=None, **terms):
        factors = factors or [
            Factor(fact=self.rate, percent=60),
            Factor(fact=self.price, percent=40, low_is_better=True),
        ]
        recipe = set_list(category=self.category, slug=slug, reason="New", factors=factors, **terms)
        return recipe.ranked_list

    def publish(self, ranked_list, year=LAST):
        publish_year(category=self.category, ranked_list=ranked_list, year=year)


@pytest.fixture
def town(colleges):
    return Town(colleges)


def test_the_breakdown_adds_up_beside_last_years_other_recipe(client, town):
    size = make_fact(town.category, "Size", {town.a: 1, town.b: 1})
    town.publish(town.set_list(factors=[Factor(fact=size, percent=100)]), LAST - 1)
    town.publish(town.set_list())
    set_values(town.a, {(town.price, 0): 1}, by=None)  # The edition keeps its own inputs.

    page = read(client, town.a.get_absolute_url())
    assert f"Best #2 of 4 Down 1 {LAST} edition" in page
    assert "2nd , and 1st to 2nd if any weight were a quarter higher or lower." in page
    assert rows(client, town.a.get_absolute_url()) == [
        "A typical college 50.00 50.00",
        f"Graduation weighs 60% Old 90% in {THEN} +6.90 not counted",
        "Price weighs 40%, low is better $30,000 −3.87 not counted",
        "Size No longer counted – 0.00 1 weighed 100%",
    ]
    assert "Score 53.03 50.00" in page
    page = read(client, town.c.get_absolute_url())
    assert "Missing It counts as typical. 0.00" in page
    assert f"Not on the list in {LAST - 1}." in page


def test_one_that_is_not_listed_is_told_why_and_whether_that_may_have_changed(client, town):
    town.publish(town.set_list(conditions=[Condition(fact=town.price, maximum=25_000)]))
    page = read(client, town.a.get_absolute_url())
    assert "The list asks for Price: at most $25,000 . The value is $30,000 ." in page
    assert "changed since" not in page
    page = read(client, town.e.get_absolute_url())
    assert "values for 40% of the score, and the list needs 50%. Missing: Graduation ." in page

    set_values(town.a, {(town.price, 0): 100}, by=None)
    refresh_live(town.category)
    page = read(client, town.a.get_absolute_url())
    assert "the records were different when this edition was made" in page
    assert "Now 1st on the live list." in page
    assert "Some facts have been changed since" in read(client, town.e.get_absolute_url())


def test_queries_do_not_grow_with_lists(client, town):
    def queries_with_more_lists(name):
        for terms in ({}, {"conditions": [Condition(fact=town.price, maximum=25_000)]}):
            ranked_list = town.set_list(f"{name}{len(terms)}", **terms)
            town.publish(ranked_list, LAST - 1)
            town.publish(ranked_list)
        forget_everything()
        with CaptureQueriesContext(connection) as queries:
            client.get(town.a.get_absolute_url())
            client.get("/compare/", {"id": [town.a.pk, town.b.pk]})
            client.get(f"/api/v1/entities/{town.a.pk}/")
        return len(queries)

    assert queries_with_more_lists("first") == queries_with_more_lists("second")


def test_facts_show_with_year_and_source_and_an_edit_shows_at_once(client, town):
    make_fact(town.category, "Control", {town.a: "Church & <state>"})
    make_fact(town.category, "Size", {town.a: {LAST - 5: 12}})
    ranked_list, address = town.set_list(), town.a.get_absolute_url()
    page = read(client, address)
    assert f"Graduation 90% {THEN} Price $30,000 Control Church & <state>" in page
    assert f"Size 12 {LAST - 5} Old" in page
    assert "Source of Graduation, Price : A census" in page
    link = f"{ranked_list.get_absolute_url()}?fact.control=Church%20%26%20%3Cstate%3E"
    assert link in client.get(address).text

    set_values(town.a, {(town.rate, LAST): 91}, by=None)
    assert f"Graduation 91% {LAST} Other years : Graduation {THEN} 90%" in read(client, address)


def test_compare_and_the_api_give_places_on_lists(client, town):
    town.set_list()
    assert rows(client, "/compare/", id=[town.c.pk, town.e.pk])[:4] == [
        "Best Live #3 Not on this list",
        "Live score No reviews yet No reviews yet",
        "Graduation 70% Not known",
        "Price Not known $5,000",
    ]
    [grade] = client.get(f"/api/v1/entities/{town.b.pk}/").json()["grades"]
    assert (grade["list"], grade["rank"], grade["grade"]) == ("best", 1, None)
    assert grade["score"] == pytest.approx(53.8697, abs=1e-4)
