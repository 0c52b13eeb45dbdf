"""New Year, with the clock moved."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from threading import Barrier, Event

import pytest
from django.db import connection

from rankings.models import Edition, Heartbeat, Job
from rankings.services.locks import hold_lock, import_lock_name
from rankings.services.publishing.editions import publish_due, publish_year, withdraw_edition
from rankings.services.reviews.writing import save_review
from reviewsite.refusals import Refusal
from tests.factories import add_reviews, make_entity, make_user


@pytest.fixture
def elm(colleges, time_machine):
    time_machine.move_to(datetime(2030, 6, 1, tzinfo=UTC))
    return make_entity(colleges, "Elm", ratings=[4], year=2030)


def published():
    return list(Edition.objects.on_record().order_by("year").values_list("year", "backfilled"))


def closing(work):
    try:
        return work()
    finally:
        connection.close()


@contextmanager
def import_running(category):
    started, ended = Event(), Event()

    def hold():
        with hold_lock(import_lock_name(category.slug)):
            started.set()
            ended.wait(30)

    with ThreadPoolExecutor() as pool:
        pool.submit(closing, hold)
        started.wait(30)
        try:
            yield
        finally:
            ended.set()


def test_one_edition_appears_when_the_year_ends(colleges, elm, tick):
    tick(2030, 12, 31, 23, 59)
    assert published() == []
    tick(2031, 1, 1, 0, 0, 5)
    assert published() == [(2030, False)]
    tick(2031, 1, 1, 1)
    assert published() == [(2030, False)]
    live = colleges.editions.live().get()
    assert (live.year, live.previous.year) == (2031, 2030)
    assert Heartbeat.objects.get().is_recent


def test_a_site_that_was_down_over_new_years_catches_up(colleges, elm, tick):
    tick(2033, 3, 1)
    assert published() == [(2030, False), (2031, False), (2032, False)]


def test_the_year_ends_in_the_sites_time_zone(colleges, elm, tick, settings):
    settings.TIME_ZONE = "America/Los_Angeles"
    tick(2031, 1, 1, 7, 59)
    save_review(user=make_user(), entity=elm, rating=5)
    assert published() == []
    tick(2031, 1, 1, 8)
    save_review(user=make_user(), entity=elm, rating=5)
    assert colleges.editions.published().get().reviews == 2


def test_years_that_came_by_import_are_left_to_staff(colleges, elm, tick):
    add_reviews(elm, [5], year=2028)
    tick(2031, 1, 2)
    assert published() == [(2030, False)]
    publish_year(category=colleges, year=2029)
    assert published() == [(2029, True), (2030, False)]


def test_a_site_that_got_its_first_review_after_new_year_publishes_nothing(colleges, tick):
    tick(2031, 1, 2)
    make_entity(colleges, ratings=[5], year=2030)
    assert publish_due(colleges) == []


def test_a_withdrawn_year_is_left_to_staff(colleges, elm, tick):
    tick(2031, 1, 2)
    withdraw_edition(edition=colleges.editions.published().get(), reason="A mistake")
    assert publish_due(colleges) == []


def test_nothing_is_published_until_an_import_has_ended(colleges, elm, tick):
    with import_running(colleges):
        tick(2031, 1, 1, 0, 1)
        with pytest.raises(Refusal, match="An import into Colleges is running"):
            publish_year(category=colleges, year=2030)
        assert published() == []
        assert Job.objects.get(kind=Job.Kind.REFRESH).state == Job.State.QUEUED
    tick(2031, 1, 1, 0, 2)
    assert published() == [(2030, False)]


@pytest.mark.django_db(transaction=True)
def test_runs_at_the_same_moment_publish_once(colleges, elm, time_machine):
    time_machine.shift(timedelta(days=365))
    together = Barrier(4)

    def publish():
        together.wait()
        return len(publish_due(colleges))

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(closing, [publish] * 4)) == [0, 0, 0, 1]
    assert published() == [(2030, False)]


def test_a_lost_refresh_is_made_up_for(colleges, elm, tick):
    Job.objects.all().delete()
    colleges.editions.update(year=2030)
    tick(2030, 6, 2)
    assert colleges.editions.live().get().reviews == 1
