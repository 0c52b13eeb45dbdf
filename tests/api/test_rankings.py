import pytest

from rankings.api.serializers.rankings import EntityNameSerializer
from rankings.models import Entity
from rankings.services.catalogue.entities import delete_entities, save_entity
from rankings.services.publishing.editions import publish_year, withdraw_edition
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import set_methodology
from tests.api.calls import API, problems, walk
from tests.factories import add_reviews, make_entity

RANKINGS = f"{API}/rankings/colleges"


@pytest.fixture
def published(colleges, elm):
    """Niche's example: with C = 10 and m = 3.5, four five-star reviews score 3.9286."""
    set_methodology(category=colleges, reason="A fixed m.", prior_mean=3.5)
    add_reviews(elm, [5, 5, 5, 5])
    make_entity(colleges, "Oak College", ratings=[1], region="South")
    edition = publish_year(category=colleges, year=2020)
    refresh_live(colleges)
    return edition


def names(rows):
    return [row["entity"]["name"] for row in rows]


@pytest.mark.parametrize("which", ["", "live/", "2020/", "2020/1/"])
def test_a_ranking_gives_numbers_and_no_threshold_rank(anyone, published, which):
    response = anyone.get(f"{RANKINGS}/{which}")
    first, second = response.json()["results"]
    assert (first["rank"], first["reviews"], first["mean"]) == (1, 4, 5)
    assert first["score"] == pytest.approx(3.9286, abs=5e-5)
    assert (first["low"], first["high"]) == pytest.approx((3.4186, 4.4385), abs=5e-5)
    assert (second["rank"], second["entity"]["name"]) == (2, "Oak College")
    assert b"threshold" not in response.content


def test_a_row_agrees_with_its_entity(anyone, published, elm):
    row = walk(anyone, f"{RANKINGS}/live/")[0]
    named, entity = row.pop("entity"), anyone.get(f"{API}/entities/{elm.pk}/").json()
    assert row == entity["live"]
    assert named == {name: entity[name] for name in EntityNameSerializer().fields}
    assert "Elm College" in anyone.get(named["page"], follow=True).text


def test_an_empty_category_has_an_empty_live_ranking(anyone, colleges):
    page = anyone.get(f"{RANKINGS}/live/").json()
    assert (page["results"], page["next"], page["edition"]["status"]) == ([], None, "live")


def test_a_place_filter_keeps_the_overall_rank(anyone, published):
    rows = walk(anyone, f"{RANKINGS}/2020/?region=South")
    assert [(row["rank"], row["entity"]["name"]) for row in rows] == [(2, "Oak College")]


def test_a_correction_replaces_the_year_and_leaves_the_first_revision(anyone, published, elm):
    anyone.get(f"{RANKINGS}/2020/")
    add_reviews(elm, [5])
    publish_year(category=elm.category, year=2020, correction="A review was missing.")
    assert walk(anyone, f"{RANKINGS}/2020/")[0]["reviews"] == 5
    assert walk(anyone, f"{RANKINGS}/2020/1/")[0]["reviews"] == 4
    editions = walk(anyone, f"{API}/categories/colleges/editions/?page_size=1")
    assert [(each["revision"], each["status"], each["correction"]) for each in editions] == [
        (2, "published", "A review was missing."),
        (1, "corrected", ""),
    ]


def test_a_withdrawn_year_is_not_found_and_says_why(anyone, published):
    anyone.get(f"{RANKINGS}/2020/")
    withdraw_edition(edition=published, reason="Half an import.")
    response = anyone.get(f"{RANKINGS}/2020/")
    assert problems(response) == (404, (None, "not_found"))
    assert b"Half an import." in response.content


def test_a_removed_entity_keeps_its_numbers(anyone, published, elm):
    anyone.get(f"{RANKINGS}/2020/")
    delete_entities(Entity.objects.filter(pk=elm.pk))
    first = walk(anyone, f"{RANKINGS}/2020/")[0]
    assert (first["entity"], first["rank"], first["reviews"]) == (None, 1, 4)


def test_a_page_is_not_modified_until_it_changes(anyone, published, elm):
    tags = {which: anyone.get(f"{RANKINGS}/{which}/")["ETag"] for which in ("2020", "live")}

    def statuses():
        return [
            anyone.get(f"{RANKINGS}/{which}/", headers={"If-None-Match": tag}).status_code
            for which, tag in tags.items()
        ]

    assert statuses() == [304, 304]
    add_reviews(elm, [1], year=2021)
    refresh_live(elm.category)
    assert statuses() == [304, 200]
    elm.name = "Elm University"
    save_entity(elm)
    assert statuses() == [200, 200]
    stale = anyone.get(f"{RANKINGS}/live/", headers={"If-Match": tags["live"]})
    assert problems(stale) == (412, (None, "precondition_failed"))


def test_a_remembered_page_takes_one_query(anyone, published, django_assert_num_queries):
    first = anyone.get(f"{RANKINGS}/2020/")
    with django_assert_num_queries(1):
        assert anyone.get(f"{RANKINGS}/2020/").content == first.content


def test_paging_keeps_to_one_live_ranking_or_says_that_it_is_gone(anyone, colleges):
    *_, last = [make_entity(colleges, name, ratings=[3]) for name in "ABCDE"]
    refresh_live(colleges)
    first = anyone.get(f"{RANKINGS}/live/?page_size=2").json()

    add_reviews(last, [5])
    refresh_live(colleges)
    assert names(first["results"] + walk(anyone, first["next"])) == list("ABCDE")
    assert names(walk(anyone, f"{RANKINGS}/live/?page_size=2")) == list("EABCD")

    add_reviews(last, [5])
    refresh_live(colleges)
    assert problems(anyone.get(first["next"])) == (410, (None, "gone"))


def test_methodologies_show_their_history_without_the_threshold(anyone, published):
    versions = walk(anyone, f"{API}/categories/colleges/methodologies/")
    assert [(each["prior_mean"], each["set_late"]) for each in versions] == [
        (3.5, True),
        (None, False),
    ]
    assert "threshold" not in versions[0]
    assert anyone.get(f"{API}/categories/colleges/").json()["methodology"] == versions[0]
