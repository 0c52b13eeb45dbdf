from datetime import UTC, datetime

import pytest

from rankings.long_actions.year_start import ChangeYearStart
from rankings.models import Category, Review, StaffAction
from tests.factories import add_reviews, make_entity, run_jobs

WORDS = {"name": "Colleges", "slug": "colleges", "singular": "college", "plural": "colleges"}
NO_CITY = {"city_singular": "", "city_plural": ""}


@pytest.fixture
def change(admin_client, colleges):
    def post(**typed):
        address = f"/admin/rankings/category/{colleges.pk}/change/"
        page = admin_client.post(address, {**WORDS, **typed})
        colleges.refresh_from_db()
        return page.context["adminform"].form.errors if page.status_code == 200 else {}

    return post


def test_a_ready_set_fills_in_the_form(admin_client):
    address = "/admin/rankings/category/add/?ready_set=lecturers"
    shown = admin_client.get(address).context["adminform"].form
    typed = {field.name: field.value() or "" for field in shown}
    admin_client.post(address, typed | {"first_questions": "Humour\r\n\r\nPace"})
    made = Category.objects.get(slug="lecturers")
    assert (made.are_people, made.year_starts, made.region_plural) == (True, 9, "faculties")
    assert list(made.relations) == ["undergraduate", "postgraduate", "former-student"]
    assert [each.slug for each in made.questions.all()] == ["humour", "pace"]


def test_a_renamed_relation_keeps_its_key_and_a_removed_one_its_reviews(change, colleges):
    add_reviews(make_entity(colleges), [4], relation="parent")
    assert not change(relations="Visitor\r\nPupil [student]")
    assert list(colleges.relations.values()) == [
        ("visitor", "Visitor", True),
        ("student", "Pupil", True),
        ("parent", "Parent", False),
    ]
    assert Review.objects.get().get_relation_display() == "Parent"
    assert not change(relations="Parent")
    assert list(colleges.relations.values()) == [("parent", "Parent", True)]


@pytest.mark.parametrize("lines", ["Pupil\npupil", "Parent [student]\nCarer [parent]", "?", "[a]"])
def test_relations_that_cannot_be_told_apart_are_refused(change, colleges, lines):
    assert set(change(relations=lines)) == {"relations"}
    assert list(colleges.relations) == ["student", "parent", "resident"]


def test_dropping_a_level_erases_its_places_only_when_told_to(change, colleges):
    elm = make_entity(colleges, "Elm", city="Quimper", region="North")
    assert set(change(city_singular="")) == {"city_singular"}
    assert "The city of 1 of its colleges" in change(**NO_CITY)["erase_places"][0]
    assert not change(**NO_CITY, erase_places="on")
    elm.refresh_from_db()
    assert (elm.place, elm.search_text.split()) == ("North", ["elm", "north"])


@pytest.mark.parametrize(("most_at_once", "month_at_once"), [(2, 9), (1, 1)])
def test_a_large_category_is_recounted_by_a_worker(
    change, colleges, admin_user, monkeypatch, most_at_once, month_at_once
):
    monkeypatch.setattr(ChangeYearStart, "most_at_once", most_at_once)
    add_reviews(make_entity(colleges), [4], written_at=datetime(2020, 10, 1, tzinfo=UTC))
    assert not change(year_starts=9, name="Universities")
    assert (colleges.name, colleges.year_starts) == ("Universities", month_at_once)
    run_jobs()
    assert (Category.objects.get().year_starts, Review.objects.get().year) == (9, 2021)
    logged = StaffAction.objects.get(reason__icontains="year starts")
    assert (logged.actor, logged.reason) == (admin_user, "Its year starts in September.")
