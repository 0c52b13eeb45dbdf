import pytest
from django.core.management import CommandError

from rankings.models import Entity, Review
from rankings.services.catalogue.categories import create_category
from rankings.services.catalogue.entities import save_entity
from rankings.services.catalogue.merging import merge_entities
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.moderation.suspensions import (
    lift_suspensions,
    reinstate_account,
    suspend_account,
    suspend_authors,
)
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.writing import delete_own_review
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal
from tests.factories import add_reviews, make_entity, make_user
from tests.roles import make_moderator
from tests.services.moderating import counted, notices, write


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm College", ratings=[3])


@pytest.fixture
def twin(colleges):
    return make_entity(colleges, "Elm Colege", ratings=[4])


def merge(keep, *duplicates):
    merge_entities(keep=keep, duplicates=duplicates, by=None)


def test_whoever_reviewed_both_counts_once_with_their_later_review(elm, twin, visitor):
    write(visitor, elm, 1)
    write(visitor, twin, 5)
    add_reviews(elm, [2], year=2021, reviewer=7)
    add_reviews(twin, [1], year=2019, reviewer=7)
    merge(elm, twin)
    assert (counted(elm), counted(twin)) == ([2, 3, 4, 5], [])
    assert notices(visitor) == ["merged"]


def test_published_editions_stay_and_the_live_ranking_follows(colleges, elm, twin):
    edition = publish_year(category=colleges, year=2020)
    before = list(edition.standings.values())
    merge(elm, twin)
    assert list(edition.standings.values()) == before
    assert list(refresh_live(colleges).standings.values_list("entity", "reviews")) == [(elm.pk, 2)]


def test_a_review_from_a_page_opened_before_the_merges_reaches_the_survivor(
    colleges, elm, twin, visitor
):
    last = make_entity(colleges)
    merge(elm, twin)
    merge(last, elm)
    assert Entity.objects.get(pk=twin.pk).merged_into == last
    assert write(visitor, twin).entity == last


def test_a_merge_does_not_get_round_hiding(elm, twin, visitor):
    write(visitor, twin)
    hide_reviews(reviews=Review.objects.filter(user=visitor), reason="spam", by=None)
    delete_own_review(user=visitor, entity=twin)
    merge(elm, twin)
    assert write(visitor, elm).status == "held"


def test_a_review_that_only_a_suspension_hides_is_kept_over_a_later_hidden_one(
    elm, twin, visitor, admin_user
):
    write(visitor, elm, 5)
    write(visitor, twin, 1)
    hide_reviews(reviews=visitor.reviews.filter(entity=twin), reason="spam", by=None)
    suspend_account(user=visitor, reason="spam", by=admin_user)
    merge(elm, twin)
    assert counted(elm) == [3, 4]
    reinstate_account(user=visitor, by=admin_user)
    assert counted(elm) == [3, 4, 5]


def test_a_suspension_outlasts_the_review_that_a_merge_drops(elm, twin, visitor, admin_user):
    write(visitor, elm, 5)
    write(visitor, twin, 1, anonymous=True)
    suspend_authors(reviews=visitor.reviews.filter(entity=twin), reason="spam", by=admin_user)
    merge(elm, twin)
    assert not User.objects.get(pk=visitor.pk).is_active
    assert lift_suspensions(suspensions=visitor.suspensions.all(), by=admin_user) == 1
    assert (User.objects.get(pk=visitor.pk).is_active, counted(elm)) == (True, [3, 4, 5])


def test_what_cannot_be_merged_is_refused(elm, twin):
    with pytest.raises(Refusal, match="at least two"):
        merge(elm, elm)
    with pytest.raises(Refusal, match="one category"):
        merge(elm, make_entity(create_category("schools")))
    merge(elm, twin)
    with pytest.raises(Refusal, match="merged or deleted already"):
        merge(twin, elm)


def test_a_review_that_is_deleted_from_a_page_opened_before_the_merge_goes(elm, twin, visitor):
    write(visitor, twin, 1)
    merge(elm, twin)
    assert delete_own_review(user=visitor, entity=twin)
    assert counted(elm) == [3, 4]


def test_a_form_that_was_read_before_the_merge_does_not_undo_it(colleges, elm):
    twin = make_entity(colleges, city="Northby")
    merge(elm, twin)
    with pytest.raises(Refusal, match="merged or deleted meanwhile"):
        save_entity(twin)
    elm.name = "Elm University"
    save_entity(elm, changed=["name"])
    assert list(Entity.objects.listed().values_list("name", "city")) == [
        ("Elm University", "Northby")
    ]


@pytest.mark.parametrize(
    ("kept", "other", "merged"),
    [
        ({"closed_since": 2020}, {}, {"closed_since": None}),
        ({}, {"closed_since": 2020}, {"closed_since": None}),
        ({"closed_since": 2020}, {"closed_since": 2023}, {"closed_since": 2023}),
        ({}, {"locked": True, "description": "Old"}, {"locked": True, "description": "Old"}),
        ({"website": "http://a.example"}, {"website": "http://b.example"}, {}),
        ({"region": "oh"}, {"city": "Paris", "region": "OH"}, {"city": "Paris"}),
        ({"region": "OH"}, {"city": "Paris", "region": "TX"}, {"city": ""}),
    ],
)
def test_the_kept_entity_takes_what_only_the_duplicate_had(colleges, kept, other, merged):
    keep = make_entity(colleges, **kept)
    merge(keep, make_entity(colleges, **other))
    assert Entity.objects.values(*kept | merged).get(pk=keep.pk) == kept | merged


@pytest.mark.parametrize("same_author", [True, False])
def test_a_moderator_cannot_unmask_an_author_by_a_merge(
    elm, twin, visitor, admin_user, same_author
):
    write(visitor, elm, anonymous=True)
    write(visitor if same_author else make_user(), twin)
    with pytest.raises(Refusal, match="Only a superuser"):
        merge_entities(keep=elm, duplicates=[twin], by=make_moderator())
    merge_entities(keep=elm, duplicates=[twin], by=admin_user)
    assert counted(twin) == []


def test_a_moderator_merges_where_no_review_can_be_dropped(elm, twin, visitor):
    write(visitor, elm, anonymous=True)
    merge_entities(keep=elm, duplicates=[twin], by=make_moderator())
    assert counted(elm) == [3, 4, 5]


def test_verify_sees_and_moves_reviews_that_a_merge_left_behind(command, elm, twin):
    merge(elm, twin)
    add_reviews(twin, [1])
    with pytest.raises(CommandError, match="Differences found: 1"):
        command("verify")
    assert command("verify", "--repair")[0].startswith("No differences.")
    assert (counted(elm), counted(twin)) == ([1, 3, 4], [])
