import json

import pytest

from rankings.models import CategoryState, Entity, StaffAction
from rankings.services.catalogue.entities import delete_entities
from rankings.services.catalogue.merging import merge_entities
from tests.api.calls import API, caller, problems, walk
from tests.factories import make_entity, make_user

ENTITIES = f"{API}/categories/colleges/entities"
COMPARISON = f"{API}/categories/colleges/comparison/"


def test_an_entity_is_added_and_updated_by_its_own_id(as_owner, colleges):
    address = f"{ENTITIES}/us/00%C3%A9 1/"
    added = as_owner.put(address, {"name": "Ash", "city": "Alder", "website": "ash.example"})
    assert (added.status_code, added.json()["website"]) == (201, "https://ash.example")
    renamed = as_owner.put(address, {**added.json(), "name": "Birch"})
    closed = as_owner.patch(address, {"closed_since": 2024})
    assert (renamed.status_code, closed.status_code) == (200, 200)
    [found] = walk(as_owner, f"{API}/entities/?q=birch+alder")
    assert (found["external_id"], found["closed_since"]) == ("us/00é 1", 2024)
    actions = StaffAction.objects.order_by("pk").values_list("action", flat=True)
    assert list(actions) == ["Added an entity", "Changed an entity", "Changed an entity"]


def test_sending_what_is_stored_changes_nothing(as_owner, elm):
    before = list(CategoryState.objects.values())
    response = as_owner.put(f"{ENTITIES}/00123/", {"name": "Elm College", "closed_since": None})
    assert (response.status_code, response.json()["city"]) == (200, "Alder")
    assert list(CategoryState.objects.values()) == before
    assert not StaffAction.objects.exists()


def test_bad_values_name_their_fields(as_owner, colleges):
    values = {"name": " ", "website": "javascript:alert(1)", "closed_since": 24}
    assert problems(as_owner.put(f"{ENTITIES}/1/", values)) == (
        400,
        ("name", "blank"),
        ("website", "invalid"),
        ("closed_since", "min_value"),
    )
    response = as_owner.put(f"{ENTITIES}/{'x' * 201}/", {"name": "Ash"})
    assert problems(response) == (400, ("external_id", "max_length"))
    assert as_owner.patch(f"{ENTITIES}/1/", {"name": "Ash"}).status_code == 404
    assert not Entity.objects.exists()


def test_what_staff_merged_or_deleted_does_not_come_back(as_owner, elm):
    twin, gone = (make_entity(elm.category, own, external_id=own) for own in ("twin", "gone"))
    merge_entities(keep=elm, duplicates=[twin], by=None)
    delete_entities(Entity.objects.filter(pk=gone.pk))
    for own in ("twin", "gone"):
        response = as_owner.put(f"{ENTITIES}/{own}/", {"name": own})
        assert problems(response) == (409, ("external_id", "conflict"))


@pytest.mark.parametrize(
    ("permission", "statuses"),
    [
        ("view_entity", [403, 403, 403]),
        ("add_entity", [201, 403, 403]),
        ("change_entity", [403, 200, 403]),
        ("compare_methods", [403, 403, 200]),
    ],
)
def test_each_call_needs_its_own_permission(elm, permission, statuses):
    staff = caller(make_user(is_staff=True, permissions=[permission]), for_staff=True)
    assert statuses == [
        staff.put(f"{ENTITIES}/new/", {"name": "Ash"}).status_code,
        staff.put(f"{ENTITIES}/00123/", {"name": "Ash"}).status_code,
        staff.get(COMPARISON).status_code,
    ]


def test_the_comparison_is_that_of_the_command(as_owner, colleges, command):
    for ratings in ([5], [4, 4], [3, 3, 3]):
        make_entity(colleges, ratings=ratings)
    answer = as_owner.get(f"{COMPARISON}?threshold=2&year=2020").json()
    assert [answer["methods"][name]["ranked"] for name in ("threshold", "bayesian")] == [2, 3]
    printed, _ = command(
        "compare_methods", "--category=colleges", "--threshold=2", "--year=2020", "--json"
    )
    assert answer == json.loads(printed)
    for wrong in ("prior_weight=0", "prior_weight=nan", "prior_mean=9", "year=1", "top=0"):
        status, (field, _) = problems(as_owner.get(f"{COMPARISON}?{wrong}"))
        assert (status, field) == (400, wrong.partition("=")[0])
