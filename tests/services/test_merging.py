import pytest

from rankings.models import Entity, Review
from rankings.services.categories import create_category
from rankings.services.editions import publish_year
from rankings.services.live import refresh_live
from rankings.services.merging import merge_entities
from rankings.services.moderation import hide_reviews
from rankings.services.reviews import delete_own_review
from reviewsite.refusals import Refusal
from tests.factories import add_reviews, make_entity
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


def test_what_cannot_be_merged_is_refused(elm, twin):
    with pytest.raises(Refusal, match="at least two"):
        merge(elm, elm)
    with pytest.raises(Refusal, match="one category"):
        merge(elm, make_entity(create_category("schools")))
    merge(elm, twin)
    with pytest.raises(Refusal, match="merged or deleted already"):
        merge(twin, elm)
