import csv
import re

import pytest

from rankings.models import Entity
from rankings.services.catalogue.entities import delete_entities, save_entity
from rankings.services.catalogue.fact_values import set_values
from rankings.services.catalogue.merging import merge_entities
from tests.api.calls import API, problems, walk
from tests.factories import make_fact
from tests.views.public.reading import read, rows

PAGE = "/rankings/colleges/2021/"  # Birch, Ash, Dale, Cedar.


@pytest.fixture
def facts(colleges, town):
    price = make_fact(colleges, "Price", format="money")
    finish = make_fact(colleges, "Finish", format="share")
    owner = make_fact(colleges, "Owner", kind="choice")
    values = {
        "Birch": {(price, 2020): 5000, (price, 2021): 30_000, (owner, 0): "Private"},
        "Ash": {(price, 2019): 9100, (price, 2022): 1, (finish, 0): 0.8, (owner, 0): "Public"},
        "Dale": {(price, 2015): 100, (finish, 0): 0.57, (owner, 0): "Church"},
        "Cedar": {(price, 0): 0, (finish, 0): 0.9, (owner, 0): "Public"},
    }
    for name, own in values.items():
        set_values(town[name], own, by=None)
    return {"price": price, "finish": finish, "owner": owner}


def listed(client, query, page=PAGE):
    """The local rank and name of each row, on which the page and the API must agree."""
    shown = [" ".join(row.split()[:2]) for row in rows(client, f"{page}?{query}")]
    answered = walk(client, f"{API}{page}?{query}&page_size=1")
    assert shown == [f"{row['local_rank']} {row['entity']['name']}" for row in answered]
    return ", ".join(shown)


def test_the_page_and_the_api_filter_alike_by_the_years_latest_values(client, facts):
    expected = {
        "fact.price.max=9100": "1 Ash, 2 Cedar",  # Dale's is too old, and Ash's 1 comes later.
        "fact.price.min=$9,100&fact.price.max=": "1 Birch, 2 Ash",
        "fact.price.max=0": "1 Cedar",
        "fact.price=9100": "1 Ash",
        "fact.finish.min=0.8": "1 Ash, 2 Cedar",
        "fact.finish.max=57%25": "1 Dale",
        "fact.owner=church&fact.owner=Private&fact.owner=": "1 Birch, 2 Dale",
        "fact.owner=Public&region=WA&city=Tacoma": "1 Cedar",
        "fact.owner=Nobody": "",
    }
    assert {query: listed(client, query) for query in expected} == expected
    assert listed(client, "fact.price.max=9100", "/rankings/colleges/2020/") == (
        "1 Ash, 2 Birch, 3 Cedar"
    )
    assert "local_rank" not in walk(client, f"{API}{PAGE}?fact.price.min=&fact.gone=")[0]


def test_a_bad_filter_is_named_and_shows_no_rows(client, facts):
    messages = {
        "fact.cost.min=1": 'no fact called "cost" to filter by. Use one of: price, finish, owner.',
        "fact.owner.min=1": "Owner: It is a choice, so it has no range.",
        "fact.price.max=cheap": 'Price: "cheap" is not a number.',
        "fact.price.min=nan": 'Price: "nan" is not a number.',
        "fact.price.least=1": '".least" is neither .min nor .max.',
        "fact.price.min=2&fact.price.max=1": "The lowest value is above the highest",
        "fact.price=1&fact.price=2": "A number takes one value",
    }
    for query, message in messages.items():
        assert message in read(client, f"{PAGE}?{query}", status=400)
        assert not rows(client, f"{PAGE}?{query}")
        name = query.split("&")[-1].partition("=")[0]
        assert problems(client.get(f"{API}{PAGE}?{query}")) == (400, (name, "invalid"))
    assert "is not a number" in read(client, f"{PAGE}download.csv?fact.price=x", status=400)
    assert "up to 50 filters" in read(client, f"{PAGE}?{'fact.owner=x&' * 51}", status=400)


def test_the_form_takes_a_share_in_percent_and_leads_to_a_short_address(client, facts):
    sent = "region=&typed=1&fact.price.min=&fact.finish.min=57&fact.finish.max=85%25&fact.owner="
    address = client.get(f"{PAGE}?{sent}").url
    assert address == f"{PAGE}?fact.finish.min=0.57&fact.finish.max=0.85"
    assert re.findall(r'name="fact.finish.m.." value="(.*?)"', client.get(address).text) == [
        "57",
        "85",
    ]
    mistyped = client.get(f"{PAGE}?fact.finish.min=0.57&fact.price.max=9k").text
    assert re.findall(r'name="fact\.\S+" value="([^"]+)"', mistyped) == ["9k", "57"]


def test_links_keep_the_filters_and_each_can_be_removed(client, facts):
    owners = "fact.owner=Public&amp;fact.owner=Church"
    page = client.get(f"{PAGE}?fact.owner=Public&fact.owner=Church&fact.price.min=0").text
    both = f"?fact.price.min=0&amp;{owners}"
    for link in (f"2020/{both}", f"2021/download.csv{both}", f"2021/?{owners}", "unreviewed/"):
        assert f'href="/rankings/colleges/{link}"' in page
    assert "Owner: Public or Church" in page
    assert "Price: $9,100</bdi> (2019)" in page
    assert "noindex" in page
    assert "noindex" not in client.get(PAGE).text


def test_filters_follow_changed_facts_places_merges_and_deletions(client, town, facts):
    query = "fact.price.max=9100&region=WA"
    assert listed(client, query) == "1 Ash, 2 Cedar"
    set_values(town["Ash"], {(facts["price"], 2021): 9101}, by=None)
    assert listed(client, query) == "1 Cedar"
    town["Dale"].region = "WA"
    save_entity(town["Dale"])
    assert listed(client, "region=WA") == "1 Ash, 2 Dale, 3 Cedar"
    merge_entities(keep=town["Elm"], duplicates=[town["Cedar"]], by=None)
    assert listed(client, query) == "1 Cedar"
    delete_entities(Entity.objects.filter(name="Ash"))
    assert listed(client, "region=WA") == "1 Dale, 2 Cedar"


def test_a_filtered_download_has_those_rows_and_three_more_columns(client, facts):
    def table(query):
        text = client.get(f"{PAGE}download.csv?{query}").getvalue().decode("utf-8-sig")
        return list(csv.reader(text.splitlines()))

    header, _birch, ash, _dale, cedar = table("fact.owner=")
    assert table("fact.owner=Public") == [
        [*header, "local_rank", "city", "region"],
        [*ash, "1", "Seattle", "WA"],
        [*cedar, "2", "Tacoma", "WA"],
    ]


def test_a_cursor_is_good_only_for_its_own_filters(client, facts):
    first = client.get(f"{API}{PAGE}?fact.owner=Church&fact.owner=Public&page_size=1")
    other = client.get(first.json()["next"].replace("Church", "Private"))
    assert problems(other) == (404, ("cursor", "not_found"))
