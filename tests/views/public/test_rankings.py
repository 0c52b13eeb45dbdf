import csv
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from rankings.models import Entity
from rankings.services.catalogue.categories import create_category
from rankings.services.catalogue.entities import delete_entities, save_entity
from rankings.services.publishing.editions import publish_year, withdraw_edition
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import set_methodology
from tests.clock import current_year
from tests.factories import add_reviews, make_entity
from tests.lists import fact_with, make_list
from tests.views.public.reading import read, rows

LIVE = "/rankings/colleges/live/"


def test_a_row_has_the_rank_the_move_the_place_the_count_and_the_score(client, town):
    assert rows(client, "/rankings/colleges/2021/") == [
        "1 Up 1 Birch Salem, OR 11 reviews, average 4.91 4.24",
        "2 Down 1 Ash Seattle, WA 4 reviews, average 5.00 3.93",
        "3 New Dale 1 review, average 5.00 3.64",
        "4 Down 1 Cedar Tacoma, WA 1 review, average 1.00 3.27",
    ]


def test_the_first_edition_calls_nothing_new(client, town):
    assert (
        rows(client, "/rankings/colleges/2020/")[0]
        == "1 Ash Seattle, WA 4 reviews, average 5.00 3.93"
    )


def test_a_filter_shows_the_rank_within_it_beside_the_overall_one(client, town):
    assert rows(client, "/rankings/colleges/2021/", region="wa") == [
        "1 Ash #2 overall Down 1 Seattle, WA 4 reviews, average 5.00 3.93",
        "2 Cedar #4 overall Down 1 Tacoma, WA 1 review, average 1.00 3.27",
    ]
    assert len(rows(client, LIVE, region="WA", city="Tacoma")) == 1


def test_the_default_is_the_latest_edition_while_it_holds_half_the_reviews(client, colleges, town):
    add_reviews(town["Ash"], [3] * 17, year=current_year())
    refresh_live(colleges)
    assert "2021 edition" in read(client, "/rankings/colleges/")
    add_reviews(town["Ash"], [3], year=current_year())
    refresh_live(colleges)
    assert "Provisional" in read(client, "/rankings/colleges/")


def test_years_without_an_edition_lead_to_those_with_one(client, town):
    assert "Live 2021 2020" in read(client, "/rankings/colleges/1999/", status=404)
    assert client.get(f"/rankings/colleges/{current_year()}/").url == LIVE


def test_a_remembered_page_follows_renames_removals_and_withdrawals(client, colleges, town):
    address = "/rankings/colleges/2020/"
    assert "Ash" in read(client, address)
    town["Ash"].name = "Aspen"
    save_entity(town["Ash"])
    assert "Aspen" in read(client, address)
    delete_entities(Entity.objects.filter(name="Aspen"))
    assert rows(client, address)[0] == "1 Removed 4 reviews, average 5.00 3.93"
    withdraw_edition(edition=colleges.editions.get(year=2020), reason="Half an import.")
    assert "Half an import." in read(client, address, status=404)
    assert "This edition was withdrawn. Half an import." in read(client, f"{address}1/")


def test_a_correction_gives_its_reason_and_the_old_revision_stays_readable(client, colleges, town):
    add_reviews(town["Cedar"], [5] * 30)
    publish_year(category=colleges, year=2020, correction="A file was left out.")
    assert "A file was left out." in read(client, "/rankings/colleges/2020/")
    assert "Cedar" in rows(client, "/rankings/colleges/2020/")[0]
    assert "has since been corrected" in read(client, "/rankings/colleges/2020/1/")
    assert "Ash" in rows(client, "/rankings/colleges/2020/1/")[0]
    assert "A file was left out." in read(client, "/rankings/colleges/methodology/")


def test_nothing_of_one_visitor_is_shown_to_the_next(client, member, town):
    for _ in range(2):
        assert "Visitor" in member.get(LIVE).text
        page = client.get(LIVE)
        assert "Visitor" not in page.text
        assert "csrf" not in page.text
        assert not page.cookies


def test_the_download_is_enough_to_recompute_the_scores(client, town):
    text = client.get("/rankings/colleges/2021/download.csv").getvalue().decode("utf-8-sig")
    table = list(csv.DictReader(text.splitlines()))
    assert [row["entity"] for row in table] == ["Birch", "Ash", "Dale", "Cedar"]
    assert "threshold_rank" not in table[0]
    for row in table:
        c, m, total, n = (float(row[k]) for k in ("prior_weight", "prior_mean", "total", "reviews"))
        assert float(row["score"]) == pytest.approx((c * m + total) / (c + n))
    assert client.get("/rankings/colleges/1999/download.csv").status_code == 404


def test_what_has_no_review_is_listed_with_an_invitation(client, town):
    listed = read(client, "/rankings/colleges/unreviewed/")
    assert "Elm Salem, OR Write the first review" in listed
    assert "Birch" not in listed
    assert "Elm" not in read(client, "/rankings/colleges/unreviewed/", region="WA")


def test_the_methodology_works_an_example_and_lists_changes_but_no_threshold(
    client, colleges, town
):
    set_methodology(category=colleges, reason="Steadier.", from_year=2022, prior_weight=20)
    refresh_live(colleges)
    page = read(client, "/rankings/colleges/methodology/")
    assert "4 reviews (20 × 3.500 + 20) ÷ (20 + 4) 5.00 3.75" in page
    assert re.search(r"From 2022 In force Set during or after .* C = 20 .* Steadier\.", page)
    assert "threshold" not in page.lower()
    assert "Its methodology was set on" in read(client, LIVE)


def test_the_home_page_shows_each_categorys_leaders(client, town):
    assert "Colleges 2021 edition 1 Birch Salem 11 reviews 4.24 2 Ash" in read(client, "/")


def test_the_home_pages_queries_do_not_grow_with_categories_or_lists(
    client, colleges, town, django_assert_num_queries
):
    for category in (colleges, create_category("schools"), create_category("parks")):
        make_list(category, {fact_with(category, "size", {"A": 1, "B": 2}): 100})
    client.get("/")
    add_reviews(town["Ash"], [5], text="Good.", relation="student")
    # The stamp, the editions, two kinds of rows, and two for the recent reviews.
    with django_assert_num_queries(6):
        assert "Good." in read(client, "/")


def test_an_empty_site_says_what_to_do(client, db):
    assert "Set up the site" in read(client, "/")
    assert 'href="/staff/setup/">Set up' in client.get("/").text


def test_a_long_ranking_is_paged_light_and_costs_few_queries(
    client, member, colleges, django_assert_num_queries
):
    for number in range(53):
        name = f"The State University of Somewhere, Campus {number:02}"
        make_entity(colleges, name, ratings=[4], city=f"City {number}", region="Washington")
    refresh_live(colleges)
    client.get(LIVE, {"page": 2})
    with django_assert_num_queries(2):  # The category's stamp, and the rows.
        client.get(LIVE, {"city": "City 7"})
    add_reviews(colleges.entities.first(), [4])
    refresh_live(colleges)
    with django_assert_num_queries(4):  # Also the editions, and the new one's lineup.
        page = client.get(LIVE)
    with django_assert_num_queries(1):
        assert client.get(LIVE).content == page.content
    member.get(LIVE)  # Reads who represents anything, which is kept for all as the frame is.
    with django_assert_num_queries(3):
        member.get(LIVE)

    for place in ({}, {"region": "Washington"}):
        listed = rows(client, LIVE, **place) + rows(client, LIVE, page=2, **place)
        assert [re.search(r"Campus (\d+)", row)[1] for row in listed] == [
            f"{number:02}" for number in range(53)
        ]
        assert {row.split()[0] for row in listed} == {"1"}  # They all tie.
    loaded = set(re.findall(r'"/static/([^"#]+)', page.text))
    weight = len(page.content) + sum(Path(finders.find(file)).stat().st_size for file in loaded)
    assert weight < 100_000
