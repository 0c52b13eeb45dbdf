"""Midnight passes for real workers and a real scheduler, on PostgreSQL and Redis."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction

from rankings.models import CategoryState, Edition, Job, Review
from rankings.queries.moderation.queue import flagged_reviews
from rankings.services.catalogue.categories import create_category
from rankings.services.moderation.decisions import hide_reviews
from tests.factories import make_entity
from tests.faults.scenes import wait_for_live_ranking
from tests.processes.running import wait_for
from tests.services.moderating import newcomers_write

pytestmark = pytest.mark.slow

NEW_YEAR = datetime(2031, 1, 1, tzinfo=UTC)
SECONDS_TO_MIDNIGHT = 10


def test_a_year_is_published_at_midnight_and_one_with_a_campaign_once_that_is_decided(
    production, time_machine
):
    shift = NEW_YEAR.timestamp() - SECONDS_TO_MIDNIGHT - time.time()
    production.environment |= {
        "DJANGO_SETTINGS_MODULE": "tests.processes.time_shifted",
        "CLOCK_SHIFT": str(shift),
    }
    time_machine.move_to(NEW_YEAR - timedelta(minutes=1), tick=False)
    schools, colleges = create_category("schools"), create_category("colleges")
    make_entity(schools, ratings=[4], year=2030)
    make_entity(colleges, "Oak", ratings=[4, 4], year=2030)
    elm = make_entity(colleges, "Elm", ratings=[3, 3], year=2030)
    CategoryState.objects.update(settled_year=2029)
    Job.objects.all().delete()
    yearly = colleges.jobs.filter(kind="yearly")
    published = Edition.objects.published()

    # These are dated in the last second, and are still being saved when the yearly job starts.
    with transaction.atomic():
        time_machine.move_to(NEW_YEAR - timedelta(seconds=1), tick=False)
        newcomers_write(elm, 3)
        services = [production.service(name) for name in ("worker", "long-worker", "scheduler")]
        wait_for(yearly.filter(state="running", queued_at__gte=NEW_YEAR).exists, "New Year")

    wait_for(yearly.filter(result__contains="3 held or flagged reviews").exists, "the job to wait")
    wait_for(published.exists, "the category that has no campaign")
    assert [str(edition) for edition in published.all()] == ["Schools 2030"]
    assert flagged_reviews().count() == 3

    hide_reviews(reviews=Review.objects.exclude(user=None), reason="fake", by=None)
    edition = wait_for(published.filter(category=colleges).first, "the edition that waited")
    rows = edition.standings.order_by("position").values_list("entity__name", "reviews")
    assert (edition.year, list(rows)) == (2030, [("Oak", 2), ("Elm", 2)])
    wait_for_live_ranking(colleges)
    live = colleges.editions.live().get()
    assert (live.year, live.previous) == (2031, edition)
    assert [each.published_at >= NEW_YEAR for each in Edition.objects.on_record()] == [True, True]
    assert not Job.objects.exclude(error="").exists()
    assert all(service.is_running for service in services)
