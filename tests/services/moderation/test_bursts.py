from datetime import timedelta

import pytest
from django.utils import timezone

from rankings.queries.moderation.queue import burst_reviews, bursts
from rankings.services.moderation.decisions import hide_reviews, restore_reviews
from rankings.services.moderation.suspensions import suspend_authors
from rankings.services.reviews.writing import delete_own_review
from tests.factories import add_reviews, make_entity, make_user
from tests.services.moderating import counted, newcomers_write, notices, write


@pytest.fixture
def elm(colleges):
    return make_entity(colleges)


@pytest.mark.parametrize("rating", [1, 3, 5])
def test_the_tenth_in_a_day_holds_all_ten_whatever_their_stars(elm, rating):
    reviews = newcomers_write(elm, 9, rating)
    assert counted(elm) == [rating] * 9
    reviews += newcomers_write(elm, 2, rating)
    assert [review.status for review in reviews[-2:]] == ["held", "held"]
    assert counted(elm) == []
    assert [notices(review.user) for review in reviews] == [["held"]] * 11
    assert [(burst["entity"], burst["count"]) for burst in bursts()] == [(elm.pk, 11)]


def test_older_accounts_and_other_entities_are_left_alone(colleges, elm):
    newcomers_write(elm, 10)
    for _ in range(10):
        write(make_user(), elm, 2)
    assert counted(elm) == [2] * 10
    assert newcomers_write(make_entity(colleges), 1)[0].status == "visible"


def test_a_busy_entity_needs_five_times_its_usual_rate(elm):
    month_ago = timezone.now() - timedelta(days=30)
    add_reviews(elm, [3] * 225, year=month_ago.year, written_at=month_ago)  # 2.5 a day.
    assert [review.status for review in newcomers_write(elm, 13)[-2:]] == ["visible", "held"]


def test_a_trickle_just_under_the_daily_number_is_held_too(elm, time_machine):
    time_machine.move_to("2026-03-01")
    for count in (9, 9, 2):
        newcomers_write(elm, count)
        time_machine.shift(timedelta(hours=25))
    assert counted(elm) == []


def test_a_released_burst_counts_and_is_not_held_again(elm, admin_user):
    newcomers_write(elm, 10)
    assert restore_reviews(reviews=burst_reviews(elm.pk), by=admin_user) == 10
    newcomers_write(elm, 9, 1)
    assert counted(elm) == [1] * 9 + [5] * 10
    newcomers_write(elm, 1, 1)
    assert counted(elm) == [5] * 10


def test_a_burst_that_goes_on_after_it_was_hidden_is_held_at_once(elm, admin_user):
    newcomers_write(elm, 10)
    assert hide_reviews(reviews=burst_reviews(elm.pk), reason="fake", by=admin_user) == 10
    assert newcomers_write(elm, 1)[0].status == "held"


def test_waiting_and_posting_again_does_not_get_round_a_hold(elm, time_machine):
    time_machine.move_to("2026-03-01")
    author = newcomers_write(elm, 10)[0].user
    delete_own_review(user=author, entity=elm)
    time_machine.shift(timedelta(days=30))
    assert write(author, elm).status == "held"


def test_suspending_its_authors_ends_a_burst(elm, admin_user, time_machine):
    time_machine.move_to("2026-03-01")
    newcomers_write(elm, 10)
    suspend_authors(reviews=burst_reviews(elm.pk), reason="fake", by=admin_user)
    time_machine.shift(timedelta(days=30))
    assert newcomers_write(elm, 1)[0].status == "visible"
