import pytest

from rankings.models import Entity
from rankings.queries.search import entities as search
from rankings.queries.search.duplicates import likely_duplicates
from rankings.queries.search.entities import search_entities
from rankings.services.catalogue.categories import create_category
from rankings.services.catalogue.entities import save_entity
from rankings.services.catalogue.merging import merge_entities
from rankings.services.publishing.live import refresh_live
from tests.factories import make_entity

PLACES = [
    ("St. Mary’s College", "Moraga", "CA"),
    ("Saint Mary's University", "Winona", "MN"),
    ("Maryland State", "Baltimore", "MD"),
    ("École Polytechnique", "Montréal", "QC"),
    ("Garfield High School", "Seattle", "WA"),
    ("Garfield High School", "Akron", "OH"),
    ("Seattle University", "Seattle", "WA"),
    ("William & Mary", "Williamsburg", "VA"),
    ("Texas A&M", "College Station", "TX"),
    ("Московский университет", "Москва", ""),
]


def cities(query):
    return [entity.city for entity in search_entities(query).entities]


def test_names_are_found_as_people_type_them(colleges):
    for name, city, region in PLACES:
        make_entity(colleges, name, city=city, region=region)
    expected = {
        "st marys": ["Moraga", "Winona"],
        "SAINT MARY'S": ["Winona", "Moraga"],
        "ecole": ["Montréal"],
        "montreal poly": ["Montréal"],
        "garfield high seattle": ["Seattle"],
        "oh, high garf": ["Akron"],
        "william and mary": ["Williamsburg"],
        "texas am": ["College Station"],
        "texas a and m": ["College Station"],
        "МОСКОВ": ["Москва"],
        "field": [],
        "%": [],
        "": [],
    }
    assert {query: cities(query) for query in expected} == expected


def test_a_wrong_first_word_is_forgiven_only_beside_a_rare_one(colleges):
    schools = [Entity(category=colleges, name=f"Number {n} High School") for n in range(200)]
    for school in schools:
        school.derive_fields()
    Entity.objects.bulk_create(schools)
    make_entity(colleges, "Jonas Wrenfield University", city="Isenbrook")
    assert cities("yunus wrenfield") == ["Isenbrook"]
    assert cities("yunus high school") == []


@pytest.mark.parametrize(
    "address",
    [
        "/search/",
        "/search/suggestions/",
        "/compare/",
        "/compare/suggestions/",
        "/api/v1/entities/",
        "/admin/rankings/entity/",
        "/admin/rankings/review/",
        "/staff/compare/colleges/",
        "/staff/manipulation/colleges/",
    ],
)
def test_every_search_knows_the_same_spellings(admin_client, colleges, address):
    make_entity(colleges, "St Olaf College", ratings=[3])
    make_entity(colleges, "Stanford Olaf Institute", ratings=[4])
    make_entity(colleges, "Elm", ratings=[5])

    def mentions(query, name):
        return admin_client.get(address, {"q": query}).text.count(name)

    # An analysis may name an entity whatever is searched for.
    assert mentions("Saint Olaf", "St Olaf College") > mentions("Elm", "St Olaf College")
    assert mentions("Saint Olav", "St Olaf College") > mentions("Elm", "St Olaf College") or (
        address == "/admin/rankings/review/"
    )
    assert mentions("Saint Olaf", "Stanford") <= mentions("Elm", "Stanford")


def test_the_admin_finds_every_match_and_merged_entities(
    admin_client, admin_user, colleges, monkeypatch
):
    monkeypatch.setattr(search, "MOST_RESULTS", 1)
    *listed, merged = (make_entity(colleges, "Mt Hood", city=city) for city in "ABC")
    merge_entities(keep=listed[0], duplicates=[merged], by=admin_user)

    def found(**filters):
        page = admin_client.get("/admin/rankings/entity/", {"q": "mount hood", **filters})
        return list(page.context["cl"].result_list)

    assert (found(), found(state="merged")) == (listed, [merged])


def test_a_duplicate_is_found_by_its_other_spelling_in_its_own_category(colleges):
    make_entity(create_category("towns"), "Mt")
    listed = make_entity(colleges, "Mt")
    assert likely_duplicates(colleges, name="Mount") == [listed]


@pytest.fixture
def parks(colleges):
    make_entity(colleges, "Elm School", city="Park", ratings=[5] * 9)
    make_entity(colleges, "Parkside", city="begun")
    make_entity(colleges, "Hyde Park", city="quiet")
    make_entity(colleges, "Central Park", city="busy", ratings=[3] * 5)
    make_entity(colleges, "Park", city="exact")
    refresh_live(colleges)


def test_the_closest_match_comes_first_then_the_most_reviewed(parks):
    assert cities("park") == ["exact", "busy", "quiet", "begun", "Park"]


def test_the_exact_name_survives_the_cut(parks, monkeypatch):
    monkeypatch.setattr(search, "MOST_RESULTS", 1)
    assert cities("park") == ["exact"]


def test_a_filter_applies_before_the_cut(parks, monkeypatch):
    monkeypatch.setattr(search, "MOST_RESULTS", 1)
    for city in ("exact", "busy", "Park"):
        among = Entity.objects.filter(city=city)
        assert [entity.city for entity in search_entities("park", among=among).entities] == [city]


def test_results_follow_every_change_of_names(colleges, admin_user):
    elm, oak = make_entity(colleges, "Elm", city="A"), make_entity(colleges, "Oak", city="B")
    assert cities("elm") == ["A"]
    oak.name = "Elm"
    save_entity(oak)
    assert cities("elm") == ["A", "B"]
    merge_entities(keep=oak, duplicates=[elm], by=admin_user)
    assert cities("elm") == ["B"]
