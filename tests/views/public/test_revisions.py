"""What is shown of a year, and of the next one's moves, after a correction or a withdrawal."""

import csv

import pytest

from rankings.services.publishing.editions import publish_year, publish_years, withdraw_edition
from rankings.services.publishing.methodologies import set_methodology
from tests.factories import add_reviews, make_entity
from tests.views.public.reading import read, rows

API = "/api/v1"
SINCE = "Moves in 2021 are measured from revision 1 of 2020, which has since been"


def withdraw(category, year, reason="Half an import."):
    withdraw_edition(edition=category.editions.published().get(year=year), reason=reason)


def pages_with_moves(entity):
    return ["/rankings/colleges/2021/", entity.get_absolute_url(), f"/compare/?id={entity.pk}"]


@pytest.fixture
def corrected(colleges, town):
    """Revision 2 of 2020 has Cedar, Dale, Ash and Birch, in that order."""
    add_reviews(town["Cedar"], [5] * 30)
    add_reviews(town["Dale"], [5] * 10)
    publish_year(category=colleges, year=2020, correction="A file was left out.")


def test_a_move_names_its_rank_and_revision_once_the_year_before_is_corrected(
    client, town, corrected
):
    assert rows(client, "/rankings/colleges/2021/")[1:3] == [
        "2 Ash Down 1 from #1 in 2020, revision 1 Seattle, WA 4 reviews, average 5.00 3.93",
        "3 Dale New since 2020, revision 1 1 review, average 5.00 3.64",
    ]
    filtered = rows(client, "/rankings/colleges/2021/", region="WA")
    assert "#2 overall Down 1 from #1 in 2020, revision 1" in filtered[0]
    for address in pages_with_moves(town["Ash"]):
        assert "Down 1 from #1 in 2020, revision 1" in read(client, address)
        assert f"{SINCE} corrected." in read(client, address)
        assert 'href="/rankings/colleges/2020/1/"' in client.get(address).text
    history = read(client, town["Ash"].get_absolute_url())
    assert "2020, revision 2 3 3.93" in history
    working = read(client, f"/rankings/colleges/2021/why/{town['Ash'].pk}/")
    assert "#1 is the rank in revision 1 of 2020" in working


def test_the_api_and_the_downloads_name_that_revision_too(client, command, town, corrected):
    edition = client.get(f"{API}/rankings/colleges/2021/").json()["edition"]
    source = edition["moves_from"]
    assert (source["year"], source["revision"], source["status"]) == (2020, 1, "corrected")
    assert client.get(source["url"]).json()["results"][0]["entity"]["name"] == "Ash"
    first, second, _ = client.get(f"{API}/entities/{town['Ash'].pk}/").json()["history"]
    assert (first["revision"], first["rank"], first["no_moves"]) == (2, 3, "no_edition")
    assert (second["previous_rank"], second["moves_from"], second["no_moves"]) == (1, source, None)

    text = client.get("/rankings/colleges/2021/download.csv").getvalue().decode("utf-8-sig")
    ash = list(csv.DictReader(text.splitlines()))[1]
    assert (ash["year"], ash["previous_rank"], ash["previous_revision"]) == ("2021", "1", "1")
    assert SINCE in command("export_rankings", "--category", "colleges", "--year", 2021)[1]


def test_correcting_the_next_year_too_makes_its_moves_plain(client, colleges, town, corrected):
    publish_year(category=colleges, year=2021, correction="The same file.")
    assert rows(client, "/rankings/colleges/2021/")[3].startswith("4 Down 1 Ash Seattle")
    for address in pages_with_moves(town["Ash"]):
        assert "measured from" not in read(client, address)
    assert "2021 edition, revision 2" in read(client, "/")


def test_a_remembered_page_learns_that_the_year_before_was_withdrawn(client, colleges, town):
    for address in pages_with_moves(town["Ash"]):
        assert "revision" not in read(client, address)
    withdraw(colleges, 2020)
    for address in pages_with_moves(town["Ash"]):
        assert "Down 1 from #1 in 2020, revision 1" in read(client, address)
        assert f"{SINCE} withdrawn." in read(client, address)


def test_a_rank_that_did_not_move_names_its_revision_too(client, colleges):
    make_entity(colleges, "Elm", ratings=[4])
    publish_years(category=colleges, years=[2020, 2021])
    withdraw(colleges, 2020)
    assert "also #1 in 2020, revision 1" in rows(client, "/rankings/colleges/2021/")[0]


def test_a_year_corrected_while_the_one_before_is_withdrawn_says_why_it_has_no_moves(
    client, command, colleges, town
):
    why = "2021 shows no moves: it was ranked while 2020 was withdrawn."
    withdraw(colleges, 2020)
    assert why in command("publish_rankings", "--year", 2021, "--correction", "A slip.")[1]
    assert "correct 2021 too" in command("publish_rankings", "--year", 2020)[1]
    for address in pages_with_moves(town["Ash"]):
        assert why in read(client, address)
    edition = client.get(f"{API}/rankings/colleges/2021/").json()["edition"]
    assert (edition["moves_from"], edition["no_moves"]) == (None, "withdrawn")


def test_a_year_published_before_the_one_before_says_why_it_has_no_moves(client, colleges):
    elm = make_entity(colleges, ratings=[4])
    publish_year(category=colleges, year=2021)
    assert "There is no 2020 edition to measure" in read(client, "/rankings/colleges/2021/")
    publish_year(category=colleges, year=2020)
    for address in pages_with_moves(elm):
        assert "it was ranked before 2020 was published." in read(client, address)


@pytest.mark.parametrize(
    ("change", "differs"), [({"prior_weight": 3}, True), ({"threshold": 9}, False)]
)
def test_a_year_published_again_says_why_and_whether_its_methodology_differs(
    client, colleges, town, change, differs
):
    withdraw(colleges, 2021, "The wrong values.")
    set_methodology(category=colleges, reason="Second thoughts.", **change)
    publish_year(category=colleges, year=2021)
    assert "Revision 2, published again" in read(client, "/rankings/colleges/2021/")
    publish_year(category=colleges, year=2021, correction="A slip.")

    for revision in (2, 3):
        address = f"/rankings/colleges/2021/{revision}/"
        page = read(client, address)
        assert "Revision 1 was withdrawn on" in page
        assert "The wrong values." in page
        assert ("Then C = 10 m = 3.5 reviews never fade Here C = 3" in page) == differs
        assert 'href="/rankings/colleges/2021/1/"' in client.get(address).text
        edition = client.get(API + address).json()["edition"]
        assert edition["methodology_differs"] == differs
        assert edition["earlier_revisions"][0]["withdrawal"] == "The wrong values."
    assert "See the one that was published since" in read(client, "/rankings/colleges/2021/1/")
    method = read(client, "/rankings/colleges/methodology/")
    assert "must first withdraw it in public" in method
    assert ("Its methodology differs" in method) == differs


def test_a_corrected_revision_promises_no_current_one_if_the_year_is_withdrawn(
    client, colleges, corrected
):
    withdraw(colleges, 2020)
    assert "The year was withdrawn after that" in read(client, "/rankings/colleges/2020/1/")


def test_the_admin_says_what_a_correction_does_to_the_next_year(admin_client, colleges, town):
    first, second = colleges.editions.published().order_by("year")
    address = "/admin/rankings/edition/{}/{}/"
    answers = {"post": "yes", "reason": "A slip."}
    assert (
        SINCE
        in admin_client.post(address.format(first.pk, "do/correct"), answers, follow=True).text
    )
    assert SINCE in admin_client.get(address.format(second.pk, "change")).text
