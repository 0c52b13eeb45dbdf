"""A category's words on its pages, and the pages that staff add."""

import json
import re

import pytest
from django.utils.html import strip_tags

from rankings.models import Correction
from rankings.services.catalogue.ready_sets import READY_SETS
from rankings.services.publishing.live import refresh_live
from tests.factories import add_reviews, make_entity, make_representative

NO_PLACES = dict.fromkeys(["region_singular", "region_plural", "city_singular", "city_plural"], "")


@pytest.fixture
def ada(db):
    lecturers = READY_SETS["lecturers"].create()
    return make_entity(lecturers, "Ada", ratings=[4], city="Logic", region="Arts")


def structured(client, entity):
    page = client.get(entity.get_absolute_url()).text
    return json.loads(re.search(r'ld\+json">(.*?)</script>', page, re.S)[1])


def test_a_lecturer_is_a_person_and_a_department_is_no_address(client, ada):
    data = structured(client, ada)
    assert (data["@type"], data["ratingCount"]) == ("AggregateRating", 1)
    assert data["itemReviewed"].items() >= {"@type": "Person", "name": "Ada"}.items()
    course = make_entity(READY_SETS["courses"].create(), city="Logic", region="Arts")
    assert "address" not in structured(client, course) | data["itemReviewed"]


def test_a_lecturers_pages_use_the_categorys_words(client, visitor, ada):
    make_entity(ada.category, "Bo", closed_since=2021, region="Law")
    refresh_live(ada.category)
    client.force_login(visitor)
    addresses = [
        "/rankings/lecturers/",
        ada.get_absolute_url(),
        f"/claim/{ada.pk}/",
        "/search/?q=bo",
    ]
    text = " ".join(strip_tags(client.get(each).text) for each in [*addresses, "/guidelines/"])
    for words in ("All faculties", "Is this you?", "Inactive since 2020–21", "Reviewing a person"):
        assert words in text
    assert not re.findall(r"(?i)\b(?:region|city|cities|place|closed|its (?:own|score))s?\b", text)


def test_without_places_a_ranking_has_no_filter_for_them(client, db):
    courses = READY_SETS["courses"].create(**NO_PLACES)
    make_entity(courses, "Logic", ratings=[4])
    refresh_live(courses)
    page = client.get("/rankings/courses/?region=North").text
    assert ("Logic" in page, "place-filter" in page, "North" in page) == (True, False, False)


def test_forms_ask_for_the_levels_that_a_category_has(client, visitor, ada):
    client.force_login(visitor)
    assert "Department (optional)" in client.get("/suggest/lecturers/").text
    assert Correction(entity=ada, field="region").label == "Faculty"
    READY_SETS["courses"].create(**NO_PLACES)
    assert 'name="city"' not in client.get("/suggest/courses/").text
    client.post("/suggest/courses/", {"name": "Logic", "city": "Ayr"})
    assert list(visitor.suggestions.values_list("name", "city")) == [("Logic", "")]


def test_a_relation_that_is_not_offered_stays_with_its_review_alone(client, visitor, ada):
    ada.category.stored_relations.append(["tutor", "Teaching assistant", False])
    ada.category.save()
    client.force_login(visitor)
    write, api = f"/reviews/write/{ada.pk}/", f"/api/v1/entities/{ada.pk}/my-review/"
    typed = {"rating": 2, "relation": "tutor"}
    assert "Select a valid choice" in client.post(write, typed).text
    assert client.put(api, typed, "application/json").json()["errors"][0]["field"] == "relation"

    add_reviews(ada, [3], user=visitor, relation="tutor", text="Clear.")
    assert client.put(api, typed, "application/json").status_code == 200
    assert client.post(write, typed | {"rating": 5}).status_code == 302
    assert "Teaching assistant (1)" in client.get(ada.get_absolute_url() + "?relation=TUTOR").text
    listed = client.get(f"/api/v1/entities/{ada.pk}/reviews/?relation=tutor").json()["results"]
    assert [(each["rating"], each["relation"]) for each in listed] == [(5, "tutor")]
    assert client.get(f"/api/v1/entities/{ada.pk}/reviews/?relation=parent").status_code == 400
    category = client.get("/api/v1/categories/lecturers/").json()
    assert category["relations"][-1] == {
        "key": "tutor",
        "label": "Teaching assistant",
        "offered": False,
    }
    assert category["places"]["region"] == {"singular": "faculty", "plural": "faculties"}


def test_a_footer_page_is_markdown_without_html(client, admin_client):
    typed = {"title": "Legal notice", "slug": "legal", "text": "**Ours** <script>alert(1)</script>"}
    admin_client.post("/admin/rankings/footerpage/add/", typed)
    page = client.get("/pages/legal/").text
    assert "<strong>Ours</strong> &lt;script&gt;" in page
    assert '<a href="/pages/legal/">Legal notice</a>' in page
    assert client.get("/pages/other/").status_code == 404


def test_a_lecturer_who_has_claimed_their_page_is_no_thing(client, visitor, ada):
    make_representative(ada, visitor)
    client.force_login(visitor)
    text = strip_tags(client.get("/accounts/represented/", follow=True).text)
    assert "My pages" in text
    assert not re.findall(r"(?i)\b(?:what I represent|its)\b", text)
