import pytest

from rankings.models import Entity, Review, StaffAction, Tally
from rankings.services.catalogue.ready_sets import READY_SETS
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.live import refresh_live
from tests.factories import make_entity

LIST = "/admin/rankings/entity/"


def test_a_new_entity_gets_an_id_and_a_whole_web_address(admin_client, colleges):
    admin_client.post(f"{LIST}add/", {"category": colleges.pk, "name": "Elm", "website": "elm.edu"})
    entity = Entity.objects.get()
    assert entity.website == "https://elm.edu"
    assert entity.external_id


def test_adding_from_a_categorys_list_starts_in_that_category(admin_client, colleges):
    page = admin_client.get(f"{LIST}add/?_changelist_filters=category__id__exact%3D{colleges.pk}")
    assert f'<option value="{colleges.pk}" selected>' in page.text


def test_a_services_refusal_comes_back_on_the_form(admin_client, colleges):
    make_entity(colleges, external_id="7")
    elm = make_entity(colleges, "Elm")
    page = admin_client.post(f"{LIST}{elm.pk}/change/", {"name": "Slippery", "external_id": "7"})
    assert "Another entity in this category has that id." in page.text
    assert 'value="Slippery"' in page.text
    assert Entity.objects.get(pk=elm.pk).name == "Elm"
    assert not StaffAction.objects.exists()


@pytest.mark.parametrize("term", ["ecole", "ÉCOLE st marys", "montreal ecole", "A-17"])
def test_search_folds_case_and_accents(admin_client, colleges, term):
    school = make_entity(colleges, "École St. Mary's", city="Montréal", external_id="A-17")
    make_entity(colleges, "Elm", external_id="B")
    assert list(admin_client.get(LIST, {"q": term}).context["cl"].result_list) == [school]


def test_people_are_inactive_or_active(act, admin_client):
    ada = make_entity(READY_SETS["lecturers"].create(), "Ada")
    assert "Inactive since" in act("close", [ada], year="never").text
    assert "as inactive since 2020–21." in act("close", [ada], year=2021).text
    assert "Marked 1 entity as active." in act("reopen", [ada]).text
    assert '"field-state">Active<' in admin_client.get(LIST).text


def test_locking_and_closing_can_be_undone(act, colleges):
    elm, oak = make_entity(colleges, ratings=[5]), make_entity(colleges, ratings=[3], locked=True)
    assert "Locked 1 entity." in act("lock", [elm, oak]).text
    act("close", [elm], year=2021)
    assert Entity.objects.values_list("locked", "closed_since").get(pk=elm.pk) == (True, 2021)
    assert refresh_live(colleges).ranked == 1

    act("unlock", [elm, oak])
    act("reopen", [elm, oak])
    assert set(Entity.objects.values_list("locked", "closed_since")) == {(False, None)}
    assert refresh_live(colleges).ranked == 2
    assert StaffAction.objects.count() == 5


def test_a_merged_entity_hands_over_its_reviews_and_freezes(admin_client, act, colleges):
    elm, twin = make_entity(colleges, ratings=[5]), make_entity(colleges, ratings=[3])
    assert "Select from 2 to 20" in act("merge", [elm], keep=elm.pk).text
    act("merge", [elm, twin], keep=elm.pk)
    assert elm.reviews.count() == 2
    assert list(admin_client.get(LIST).context["cl"].result_list) == [elm]
    assert list(admin_client.get(LIST, {"state": "merged"}).context["cl"].result_list) == [twin]
    assert "This was merged into" in admin_client.get(f"{LIST}{twin.pk}/change/").text
    assert admin_client.post(f"{LIST}{twin.pk}/change/", {"name": "Oak"}).status_code == 403


def test_deleting_asks_first_and_leaves_editions_their_numbers(admin_client, colleges):
    elm = make_entity(colleges, ratings=[5, 4])
    edition = publish_year(category=colleges, year=2020)
    assert "reviews: 2" in admin_client.get(f"{LIST}{elm.pk}/delete/").text
    assert Review.objects.count() == 2
    assert admin_client.post(f"{LIST}{elm.pk}/delete/", {"post": "yes"}).url == LIST
    assert (Review.objects.count(), Tally.objects.count()) == (0, 0)
    assert list(edition.standings.values_list("entity", "total")) == [(None, 9)]


def test_a_merge_says_what_the_kept_entity_took(act, colleges):
    closed = make_entity(colleges, "Elm", closed_since=2021)
    twin = make_entity(colleges, ratings=[5], city="Northby", website="https://elm.example")
    assert (
        "into Elm. The page took the city and website of a duplicate."
        " Elm is now open, as a duplicate was."
    ) in act("merge", [closed, twin], keep=closed.pk).text
    assert refresh_live(colleges).ranked == 1
