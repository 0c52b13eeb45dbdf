import pytest

from rankings.admin import publishing
from rankings.models import Category, Job, StaffAction
from rankings.services.publishing.editions import publish_year, withdraw_edition
from tests.clock import current_year
from tests.factories import make_entity, run_jobs

WORDS = {"name": "Parks", "slug": "parks", "singular": "park", "plural": "parks"}


def published(category):
    return sorted(category.editions.published().values_list("year", flat=True))


def test_an_empty_site_says_where_to_start(admin_client):
    assert "Start with a category" in admin_client.get("/admin/").text


def test_a_new_category_is_ready_to_rank_and_is_logged(admin_client, admin_user):
    admin_client.post("/admin/rankings/category/add/", WORDS)
    assert Category.objects.get(slug="parks").editions.live().get().prior_weight == 10
    assert list(StaffAction.objects.values_list("actor", "action", "target")) == [
        (admin_user.pk, "Added a category", "Parks")
    ]


def test_the_slug_freezes_with_the_first_edition(admin_client, colleges):
    make_entity(colleges, ratings=[4])
    publish_year(category=colleges, year=2020)
    address = f"/admin/rankings/category/{colleges.pk}/change/"
    assert "The slug is frozen" in admin_client.get(address).text
    admin_client.post(address, WORDS)
    assert Category.objects.values_list("name", "slug").get() == ("Parks", "colleges")


def test_publishing_offers_the_open_years_and_leaves_a_withdrawn_one_unticked(
    admin_client, colleges
):
    last = current_year() - 1
    make_entity(colleges, ratings=[4], year=last - 2)
    publish_year(category=colleges, year=last - 2)
    withdraw_edition(edition=publish_year(category=colleges, year=last - 1), reason="Too early.")
    page = admin_client.get(f"/admin/rankings/category/{colleges.pk}/do/publish/")
    years = page.context["form"].fields["years"]
    assert ([year for year, _ in years.choices], years.initial) == ([last - 1, last], [last])
    assert published(colleges) == [last - 2]


def test_a_small_category_is_published_at_once(act, colleges):
    make_entity(colleges, ratings=[4])
    assert "Published Colleges 2020, 2021." in act("publish", [colleges], years=[2020, 2021]).text
    assert published(colleges) == [2020, 2021]


def test_a_large_category_is_published_by_a_worker(act, colleges, monkeypatch):
    monkeypatch.setattr(publishing, "_MOST_STANDINGS_AT_ONCE", 1)
    make_entity(colleges, ratings=[4])
    page = act("publish", [colleges], years=[2020, 2021])
    assert f"/job/{Job.objects.get(kind='publish').pk}/" in page.text
    assert published(colleges) == []
    run_jobs()
    assert published(colleges) == [2020, 2021]


def test_with_nothing_to_publish_it_says_so(act, colleges):
    assert "has no year that has ended" in act("publish", [colleges]).text


@pytest.mark.parametrize("is_published", [False, True])
def test_a_category_can_be_deleted_unless_it_is_published(admin_client, colleges, is_published):
    make_entity(colleges, ratings=[4])
    if is_published:
        publish_year(category=colleges, year=2020)
    address = f"/admin/rankings/category/{colleges.pk}/delete/"
    assert admin_client.post(address, {"post": "yes"}, follow=True).status_code == 200
    assert Category.objects.exists() == is_published
    assert StaffAction.objects.filter(action="Deleted a category").exists() != is_published
