import random
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.http import urlsafe_base64_decode

from rankings.models import Review
from rankings.services.catalogue.categories import create_category
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import set_methodology
from rankings.services.reviews.deletion import delete_reviews
from rankings.services.reviews.writing import save_review
from tests.api.calls import API, problems, walk
from tests.factories import add_reviews, make_entity, make_user

NOON = datetime(2020, 6, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("sort", "first_by"),
    [
        ("newest", lambda review: 0),
        ("helpful", lambda review: review.helpful_votes),
        ("highest", lambda review: review.rating),
        ("lowest", lambda review: -review.rating),
    ],
)
def test_reviews_come_once_each_and_in_order_across_ties(anyone, elm, sort, first_by):
    dice, reviews = random.Random(7), []
    for microseconds in (1, 0, 1000, 0, 1):
        when = NOON + timedelta(microseconds=microseconds)
        ratings = dice.choices([1, 5], k=5)
        reviews += add_reviews(elm, ratings, written_at=when, helpful_votes=dice.randrange(3))
    reviews.sort(key=lambda review: (first_by(review), review.written_at, review.pk), reverse=True)
    rows = walk(anyone, f"{API}/entities/{elm.pk}/reviews/?sort={sort}&page_size=3")
    assert [row["id"] for row in rows] == [review.pk for review in reviews]
    rows = walk(anyone, f"{API}/entities/{elm.pk}/reviews/?sort={sort}&page_size=4&rating=5")
    assert [row["id"] for row in rows] == [review.pk for review in reviews if review.rating == 5]


@pytest.mark.parametrize("sort", ["helpful", "highest", "lowest"])
def test_a_sorted_page_takes_at_most_a_query_a_rating(
    anyone, elm, sort, django_assert_max_num_queries
):
    add_reviews(elm, [1, 2, 3, 4, 5] * 8)
    anyone.get(f"{API}/entities/{elm.pk}/")  # The category's outline is read once.
    with django_assert_max_num_queries(2 + 5):  # The entity, the outline's stamp, each rating.
        assert len(walk(anyone, f"{API}/entities/{elm.pk}/reviews/?sort={sort}")) == 40


@pytest.mark.parametrize("query", ["", "category=colleges", "q=twin"])
def test_namesakes_come_once_each(anyone, colleges, query):
    twins = [make_entity(colleges, "Twin", external_id=f"é {n}").pk for n in range(5)]
    assert [row["id"] for row in walk(anyone, f"{API}/entities/?page_size=2&{query}")] == twins


def test_rows_that_come_and_go_shift_no_other(anyone, elm):
    ids = [review.pk for review in reversed(add_reviews(elm, [3] * 6))]
    first = anyone.get(f"{API}/entities/{elm.pk}/reviews/?page_size=3").json()
    delete_reviews(Review.objects.filter(pk__in=ids[1:3]))
    add_reviews(elm, [3])
    assert [row["id"] for row in walk(anyone, first["next"])] == ids[3:]


def test_a_cursor_is_unreadable_and_serves_only_its_own_list(anyone, elm):
    add_reviews(elm, [1, 2], written_at=NOON)
    following = anyone.get(f"{API}/entities/{elm.pk}/reviews/?page_size=1").json()["next"]
    cursor = following.partition("cursor=")[2].partition("&")[0]
    assert b"12:00" not in urlsafe_base64_decode(cursor)
    for address in (f"{following}&sort=lowest", f"{API}/entities/?cursor={cursor}"):
        assert problems(anyone.get(address)) == (404, ("cursor", "not_found"))


def test_no_page_takes_more_queries_for_more_rows_or_a_later_place(as_visitor, visitor, elm):
    colleges, moderator = elm.category, make_user()
    for number in range(4):
        create_category(f"kind-{number}")
        set_methodology(category=colleges, reason="A trial.", prior_weight=number + 1)
        save_review(user=visitor, entity=make_entity(colleges, ratings=[3]), rating=4)
        save_review(user=make_user(), entity=elm, rating=4)
    hide_reviews(reviews=visitor.reviews.all(), reason="spam", by=moderator)
    for year in range(2020, 2024):
        publish_year(category=colleges, year=year)
    refresh_live(colleges)

    def read(address):
        with CaptureQueriesContext(connection) as queries:
            page = as_visitor.get(address).json()
        return len(queries), page

    # The first search builds an index, and a token's first use of the day is noted.
    read(f"{API}/entities/?q=place")
    read(f"{API}/me/")
    read(f"{API}/entities/{elm.pk}/")  # The category's outline is read once.
    for listing in [
        "categories/?",
        "categories/colleges/methodologies/?",
        "categories/colleges/editions/?",
        "rankings/colleges/2020/?",
        "rankings/colleges/live/?",
        "entities/?",
        "entities/?q=place&",
        f"entities/{elm.pk}/reviews/?",
        "me/reviews/?",
    ]:
        for_all, everything = read(f"{API}/{listing}")
        for_first, first = read(f"{API}/{listing}page_size={len(everything['results']) - 1}")
        for_last, last = read(first["next"])
        assert len(everything["results"]) >= 4
        assert (len(last["results"]), last["next"]) == (1, None)
        assert for_all == for_first == for_last, listing
