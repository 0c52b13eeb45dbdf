import pytest
from django.db import transaction

from rankings.caching.results import forget_everything
from rankings.services.catalogue.entities import delete_entities, save_entity
from rankings.services.publishing.editions import publish_year, withdraw_edition
from rankings.services.publishing.live import refresh_live
from tests.factories import add_reviews
from tests.lists import fact_with

YEAR = "/rankings/colleges/2021/download.csv"


def again(client, address, before):
    return client.get(address, headers={"If-None-Match": before["ETag"]})


def test_new_reviews_change_the_live_file_and_no_other(client, colleges, town):
    live = "/rankings/colleges/live/download.csv"
    before = {address: client.get(address) for address in (YEAR, live)}
    assert again(client, live, before[live]).status_code == 304
    add_reviews(town["Elm"], [5], year=2022)
    refresh_live(colleges)
    assert b"Elm" in again(client, live, before[live]).getvalue()
    unchanged = again(client, YEAR, before[YEAR])
    assert (unchanged.status_code, unchanged["ETag"]) == (304, before[YEAR]["ETag"])


def test_whatever_changes_a_published_file_changes_its_tag(client, colleges, town):
    address = f"{YEAR}?region=WA&fact.size.min=5"
    fact_with(colleges, "size", {town["Ash"]: 9, town["Birch"]: 9, town["Cedar"]: 1})
    last = client.get(address)

    def names_now():
        nonlocal last
        last = again(client, address, last)
        return [line.split(",")[2] for line in last.getvalue().decode().splitlines()[1:]]

    town["Ash"].name = "Aspen"
    save_entity(town["Ash"])
    assert names_now() == ["Aspen"]
    fact_with(colleges, "size", {town["Cedar"]: 7})
    assert names_now() == ["Aspen", "Cedar"]
    town["Birch"].region = "WA"
    save_entity(town["Birch"])
    assert names_now() == ["Birch", "Aspen", "Cedar"]
    add_reviews(town["Cedar"], [5] * 40, year=2021)
    corrected = publish_year(category=colleges, year=2021, correction="Reviews were missing.")
    assert names_now() == ["Cedar", "Birch", "Aspen"]
    delete_entities(colleges.entities.filter(name="Birch"))
    assert names_now() == ["Cedar", "Aspen"]
    assert again(client, YEAR, last).status_code == 200
    withdraw_edition(edition=corrected, reason="It was wrong.")
    assert again(client, address, last).status_code == 404


@pytest.mark.parametrize("edited", ["name", "fact"])
def test_other_edits_after_a_restore_give_another_tag(client, colleges, town, edited):
    address, ash = f"{YEAR}?fact.size.min=5", town["Ash"]
    fact_with(colleges, "size", {ash: 9})

    def edit(name, size):
        ash.name = name
        save_entity(ash) if edited == "name" else fact_with(colleges, "size", {ash: size})

    with transaction.atomic():
        edit("Aspen", 1)
        lost = client.get(address)
        transaction.set_rollback(True)  # As a restore does, it turns the versions back.
    forget_everything()
    edit("Alder", 7)
    assert again(client, address, lost).status_code == 200


@pytest.mark.usefixtures("town")
def test_only_files_that_are_sent_spend_the_limit(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"RANKING_CSV": (2, 60)}
    first = client.get(YEAR)
    assert [again(client, YEAR, first).status_code for _ in range(3)] == [304] * 3
    assert client.get(YEAR).status_code == 200
    refused = client.get(YEAR)
    assert (refused.status_code, "ETag" in refused, "Retry-After" in refused) == (429, False, True)
    assert again(client, YEAR, first).status_code == 304
    assert client.get(YEAR, REMOTE_ADDR="192.0.2.7").status_code == 200


@pytest.mark.usefixtures("town")
def test_a_tag_tells_a_stranger_nothing_of_a_site_for_members(client, member, settings):
    settings.MEMBERS_ONLY = True
    own = member.get(YEAR)
    assert "private" in own["Cache-Control"]
    assert again(member, YEAR, own).status_code == 304
    for address in (YEAR, "/rankings/none/2021/download.csv"):
        answer = again(client, address, own)
        assert (answer.status_code, "ETag" in answer) == (302, False)
