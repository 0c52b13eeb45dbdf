import json

import pytest

from rankings.api.views import facts
from rankings.models import FactValue, StaffAction
from rankings.services.catalogue.entity_sync import sync_fact
from rankings.services.catalogue.merging import merge_entities
from rankings.services.people.accounts import delete_account
from tests.api.calls import API, problems, walk
from tests.clock import current_year
from tests.factories import make_entity, make_fact, make_user

COLLEGES = f"{API}/categories/colleges"


def put(client, address, **body):
    return client.put(f"{COLLEGES}/{address}/", json.dumps(body), content_type="application/json")


def test_facts_and_values_are_written_once_and_read_back(as_owner, anyone, colleges, elm):
    year = current_year()

    def send():
        return [
            put(as_owner, "facts/price", label="Price", format="money", position=0).status_code,
            put(as_owner, "fact-values/00123", year=year + 1, values={"price": 3}).status_code,
            put(as_owner, "fact-values/00123", year=year - 5, values={"price": 2}).status_code,
            put(as_owner, "fact-values/00123", year=None, values={"price": 1}).status_code,
        ]

    assert send() == [201, 200, 200, 200]
    assert send() == [200, 200, 200, 200]
    assert StaffAction.objects.filter(reason__endswith="Through the API.").count() == 4
    [fact] = walk(anyone, f"{COLLEGES}/facts/")
    assert (fact["slug"], fact["format"]) == ("price", "money")
    [record] = anyone.get(f"{API}/entities/{elm.pk}/").json()["facts"]
    assert record["latest"] == {"year": year - 5, "value": 2}
    assert [each["year"] for each in record["values"]] == [year + 1, year - 5, None]

    removed = put(as_owner, "fact-values/00123", year=year - 5, values={"price": None})
    assert removed.json()["facts"][0]["latest"] == {"year": None, "value": 1}


def test_one_wrong_value_saves_none(as_owner, colleges, elm):
    make_fact(colleges, "Size")
    make_fact(colleges, "Price")
    make_fact(colleges, "Control", kind="choice")
    prices = [{"price": each} for each in ("9,100", True, [1], 1e16, float("nan"))]
    controls = [{"control": each} for each in (5, " ", "a\0", "\ud800", "a" * 201)]
    for wrong in [*prices, *controls, {"cost": 1}]:
        answer = put(as_owner, "fact-values/00123", year=2020, values={"size": 1, **wrong})
        assert problems(answer)[0] == 400
    assert not FactValue.objects.exists()


@pytest.mark.parametrize(("own_id", "status"), [("unknown", 404), ("merged", 409)])
def test_values_need_a_listed_entity(as_owner, colleges, elm, own_id, status):
    merge_entities(keep=elm, duplicates=[make_entity(colleges, external_id="merged")], by=None)
    assert problems(put(as_owner, f"fact-values/{own_id}", year=None, values={}))[0] == status


@pytest.mark.django_db(transaction=True)
def test_a_token_whose_account_goes_during_its_write_is_refused(as_owner, colleges, monkeypatch):
    make_user("Other owner", is_superuser=True)

    def delete_and_sync(*, by, **fact):
        delete_account(user=by)
        return sync_fact(by=by, **fact)

    monkeypatch.setattr(facts, "sync_fact", delete_and_sync)
    assert problems(put(as_owner, "facts/price", label="Price"))[0] == 401
    assert not colleges.facts.exists()
