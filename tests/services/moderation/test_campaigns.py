from datetime import UTC, datetime, timedelta
from importlib import import_module

import pytest
from django.db import connection

from rankings.models import Flag, Review, StaffAction
from rankings.queries.moderation.queue import count_backlog, flagged_reviews
from rankings.services.catalogue.merging import merge_entities
from rankings.services.moderation.decisions import approve_flagged, hide_reviews, restore_reviews
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.writing import delete_own_review
from rankings.wording.campaigns import describe_effects
from tests.factories import add_reviews, make_entity, make_question, make_user
from tests.services.moderating import counted, newcomers_write, notices, write


@pytest.fixture
def elm(colleges, time_machine):
    time_machine.move_to(datetime(2030, 6, 1, tzinfo=UTC))
    refresh_live(colleges)
    return make_entity(colleges, "Elm", ratings=[3, 3])


@pytest.fixture
def flagged(colleges):
    def after_a_refresh():
        refresh_live(colleges)
        return list(flagged_reviews().order_by("pk"))

    return after_a_refresh


def these(reviews):
    return Review.objects.filter(pk__in=[review.pk for review in reviews])


@pytest.mark.parametrize("rating", [1, 5])
def test_the_third_flags_all_three_and_they_stay_counted(elm, flagged, rating):
    reviews = newcomers_write(elm, 2, rating)
    assert flagged() == []
    reviews += newcomers_write(elm, 1, rating)
    assert flagged() == reviews
    assert counted(elm) == sorted([3, 3, rating, rating, rating])
    assert notices(reviews[0].user) == []


def test_nine_that_lift_a_school_from_fourth_to_second_are_flagged(colleges, flagged):
    for fives in (60, 46, 44):
        make_entity(colleges, ratings=[5] * fives + [3] * (100 - fives))
    school = make_entity(colleges, ratings=[5] * 43 + [3] * 57)
    assert refresh_live(colleges).standings.get(entity=school).rank == 4
    reviews = newcomers_write(school, 9)  # They add less than 0.1 to its score.
    assert refresh_live(colleges).standings.get(entity=school).rank == 2
    assert flagged() == reviews


def test_older_accounts_imports_and_reviews_that_change_little_are_left_alone(
    colleges, elm, flagged
):
    newcomers_write(make_entity(colleges, ratings=[1] * 90), 9, 2)
    newcomers_write(elm, 2)
    for _ in range(3):
        write(make_user(), elm)
    add_reviews(elm, [5] * 3, year=2030, written_at=datetime(2030, 6, 1, tzinfo=UTC))
    assert flagged() == []


@pytest.mark.parametrize(("hours", "count"), [(83, 3), (85, 0)])
def test_they_must_fall_in_one_week_however_late_the_workers_look(
    elm, flagged, time_machine, hours, count
):
    for _ in range(3):
        newcomers_write(elm, 1)
        time_machine.shift(timedelta(hours=hours))
    time_machine.shift(timedelta(days=30))
    assert len(flagged()) == count


@pytest.mark.parametrize("days", [0, 30])
def test_harmless_ratings_that_are_edited_into_a_campaign_are_flagged(
    elm, flagged, time_machine, days
):
    reviews = newcomers_write(elm, 3, 3)
    assert flagged() == []
    time_machine.shift(timedelta(days=days))
    for review in reviews:
        write(review.user, elm, 5)
    assert flagged() == reviews


def test_a_flag_waits_for_a_decision_and_later_reviews_join_it(elm, flagged, time_machine):
    reviews = newcomers_write(elm, 3)
    flagged()
    time_machine.shift(timedelta(days=30))
    reviews += newcomers_write(elm, 1, 3)
    assert flagged() == reviews


def test_what_follows_an_approval_is_judged_by_itself(elm, flagged, admin_user):
    assert approve_flagged(reviews=these(newcomers_write(elm, 3)), by=admin_user) == 0
    assert approve_flagged(reviews=these(flagged()), by=admin_user) == 3
    assert StaffAction.objects.filter(action="Approved a flagged review").count() == 3
    later = newcomers_write(elm, 2)
    assert flagged() == []
    later += newcomers_write(elm, 1)
    assert flagged() == later


def test_an_approval_holds_for_the_rating_that_was_approved(elm, flagged, admin_user):
    reviews = newcomers_write(elm, 3)
    approve_flagged(reviews=these(flagged()), by=admin_user)
    for review in reviews:
        write(review.user, elm, 5, text="A few more words.")
    assert flagged() == []
    for review in reviews:
        write(review.user, elm, 1)
    assert flagged() == reviews


def test_a_campaign_that_grows_into_a_burst_is_decided_once(elm, flagged, admin_user):
    newcomers_write(elm, 9)
    assert len(flagged()) == 9
    newcomers_write(elm, 1)
    assert (flagged(), count_backlog()) == ([], {"Held reviews": 10})
    restore_reviews(reviews=elm.reviews.all(), by=admin_user)
    assert (flagged(), count_backlog()) == ([], {})


def test_a_burst_that_was_released_before_the_upgrade_is_not_flagged(elm, flagged, admin_user):
    restore_reviews(reviews=these(newcomers_write(elm, 10)), by=admin_user)
    Flag.objects.all().delete()
    migration = import_module("rankings.migrations.0003_carry_over_moderation")
    with connection.cursor() as cursor:
        cursor.execute(migration.APPROVE_RELEASED_REVIEWS)
    assert flagged() == []


def test_a_burst_does_not_take_back_an_approval(elm, flagged, admin_user):
    newcomers_write(elm, 9)
    approve_flagged(reviews=these(flagged()), by=admin_user)
    newcomers_write(elm, 10, 1)
    assert counted(elm) == [3, 3] + [5] * 9


def test_the_rest_wait_when_some_are_deleted_hidden_or_restored(elm, flagged, admin_user):
    deleted, hidden, left = newcomers_write(elm, 3)
    flagged()
    delete_own_review(user=deleted.user, entity=elm)
    hide_reviews(reviews=these([hidden]), reason="fake", by=admin_user)
    assert flagged() == [left]
    restore_reviews(reviews=these([hidden]), by=admin_user)
    assert flagged() == [left]


def test_a_merge_adds_up_a_campaign_and_carries_its_flags(colleges, elm, flagged):
    twin, third = make_entity(colleges), make_entity(colleges)
    reviews = newcomers_write(elm, 2) + newcomers_write(twin, 1)
    assert flagged() == []
    merge_entities(keep=elm, duplicates=[twin], by=None)
    assert flagged() == reviews
    merge_entities(keep=third, duplicates=[elm], by=None)
    assert [review.entity for review in flagged()] == [third] * 3


def test_a_review_that_is_deleted_during_the_search_is_passed_over(elm, flagged, monkeypatch):
    gone, *left = newcomers_write(elm, 3)

    def find(*args, **kwargs):
        delete_own_review(user=gone.user, entity=elm)
        return {review.pk for review in (gone, *left)}

    monkeypatch.setattr("rankings.services.moderation.campaigns.find_campaigns", find)
    assert flagged() == left
    assert Flag.objects.count() == 2


def test_the_category_is_not_ranked_again_when_nothing_new_could_be_flagged(
    colleges, elm, flagged, monkeypatch
):
    reviews = newcomers_write(elm, 3)
    flagged()
    monkeypatch.delattr("rankings.queries.moderation.campaigns.load_tallies")
    newcomers_write(make_entity(colleges), 2)
    assert flagged() == reviews


def test_answers_that_move_a_question_are_flagged_and_again_after_a_change(
    colleges, elm, flagged, admin_user
):
    make_question(colleges, "Food")
    reviews = newcomers_write(elm, 3, rating=3)
    write(reviews[0].user, elm, 3, answers={"food": 5})  # 3.1 + 1.9 / 11, against 3.
    assert flagged() == reviews
    assert describe_effects([elm.pk])[elm.pk].endswith(
        "They alone give a score of 3.27 for Food, where 3.00 is typical."
    )

    approve_flagged(reviews=these(reviews), by=admin_user)
    for review in reviews:
        write(review.user, elm, 3, text="Only my words have changed.")
    assert flagged() == []
    for review in reviews:
        write(review.user, elm, 3, answers={"food": 3})
    assert flagged() == []  # They move nothing.
    for review in reviews:
        write(review.user, elm, 3, answers={"food": 1})
    assert flagged() == reviews
