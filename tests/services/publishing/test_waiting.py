"""The yearly job waits for moderators, and staff are told so."""

from datetime import UTC, datetime, timedelta

import pytest

from rankings.models import Edition, Review
from rankings.queries.jobs.problems import current_problems
from rankings.services.catalogue.entities import save_entity
from rankings.services.jobs.alerts import alert_staff
from rankings.services.jobs.sweep import sweep
from rankings.services.moderation.decisions import approve_flagged, hide_reviews, restore_reviews
from tests.factories import make_entity, run_jobs
from tests.services.moderating import newcomers_write

NEW_YEAR = datetime(2031, 1, 1, tzinfo=UTC)
WAITS = (
    "Colleges 2030 waits for a moderator to decide 3 held or flagged reviews. It is published as"
    " soon as that is done, or on 2031-01-08 as it then stands."
)


@pytest.fixture
def elm(colleges, time_machine):
    """It is the last second of 2030."""
    time_machine.move_to(NEW_YEAR - timedelta(seconds=1), tick=False)
    return make_entity(colleges, "Elm", ratings=[3, 3], year=2030)


@pytest.fixture
def tick(time_machine):
    def since_new_year(**time):
        time_machine.move_to(NEW_YEAR + timedelta(**time), tick=False)
        sweep()
        run_jobs()

    return since_new_year


def published():
    return list(Edition.objects.published().order_by("year").values_list("year", "reviews"))


def problems():
    return [problem.text for problem in current_problems()]


def test_a_campaign_in_the_last_second_is_not_frozen_into_the_edition(elm, tick, admin_user):
    newcomers_write(elm, 3)
    tick(seconds=1)
    tick(days=3)
    assert published() == []
    hide_reviews(reviews=Review.objects.exclude(user=None), reason="fake", by=admin_user)
    tick(days=3, seconds=10)
    assert published() == [(2030, 2)]


def test_a_held_burst_is_not_left_out_of_it(elm, tick, admin_user):
    newcomers_write(elm, 10)
    tick(seconds=1)
    assert published() == []
    restore_reviews(reviews=Review.objects.all(), by=admin_user)
    tick(seconds=11)
    assert published() == [(2030, 12)]


@pytest.mark.parametrize(("count", "counted"), [(3, 5), (10, 2)], ids=["flagged", "held"])
def test_it_waits_seven_days_at_most(elm, tick, count, counted):
    newcomers_write(elm, count)
    tick(days=7, seconds=-1)
    assert published() == []
    tick(days=7, seconds=9)
    assert published() == [(2030, counted)]


def test_a_campaign_is_measured_in_the_year_that_it_would_change(elm, tick):
    newcomers_write(elm, 3)
    elm.closed_since = 2031
    save_entity(elm)
    tick(seconds=1)
    assert problems() == [WAITS]


def test_reviews_that_the_edition_would_not_count_do_not_delay_it(
    colleges, elm, tick, time_machine
):
    newcomers_write(make_entity(colleges, closed_since=2030), 10)
    time_machine.move_to(NEW_YEAR)
    newcomers_write(elm, 3)
    newcomers_write(make_entity(colleges), 10)
    tick(seconds=1)
    assert published() == [(2030, 2)]


def test_an_earlier_year_that_is_due_does_not_wait_with_it(elm, tick, time_machine):
    time_machine.shift(timedelta(days=365))
    newcomers_write(elm, 3)
    tick(days=366)
    assert published() == [(2030, 2)]


def test_staff_are_told_that_it_waits_and_not_that_it_is_overdue(
    elm, tick, admin_user, admin_client, settings, mailoutbox, time_machine
):
    settings.HAS_MAIL_SERVER = True
    newcomers_write(elm, 3)
    tick(days=3)
    alert_staff()
    assert [mail.body.splitlines()[:2] for mail in mailoutbox] == [[WAITS, ""]]
    for page in ("/staff/", "/admin/", "/staff/moderation/"):
        assert WAITS in admin_client.get(page).text

    approve_flagged(reviews=Review.objects.all(), by=admin_user)
    assert problems() == []
    time_machine.shift(timedelta(minutes=61))  # No worker has come.
    assert "Colleges 2030 is overdue." in problems()


def test_the_public_is_told_when_to_expect_it(elm, tick, client):
    newcomers_write(elm, 3)
    tick(days=3)
    page = client.get("/rankings/colleges/2030/").text
    assert "2030 has ended, and its last reviews are being checked" in page
    assert "are being checked" not in client.get("/rankings/colleges/2029/").text


def test_the_bare_command_waits_and_says_why_and_naming_the_year_does_not(
    elm, command, tick, time_machine
):
    newcomers_write(elm, 3)
    time_machine.move_to(NEW_YEAR)  # No worker has seen them.
    advice = " To publish it now, add --category colleges --year 2030.\n"
    assert command("publish_rankings") == ("", WAITS + advice)
    tick(seconds=1)
    assert published() == []
    command("publish_rankings", "--category", "colleges", "--year", 2030)
    tick(seconds=11)
    assert (published(), problems()) == ([(2030, 5)], [])
    assert not elm.category.jobs.unfinished().filter(kind="yearly").exists()
