"""A change that has not begun, wherever staff can see or cancel it."""

import json

import pytest
from django.core.management import CommandError

from rankings.models import StaffAction
from rankings.queries.publishing.methodologies import timeline_of
from rankings.services.publishing.editions import publish_years
from rankings.services.publishing.methodologies import set_methodology
from tests.views.staff.analysis.reading import rows_of, text_of

CHOOSE = "/staff/choose/colleges/"
ADMIN = "/admin/rankings/methodology/"
REASON = {"reason": "A slip."}


@pytest.fixture
def scheduled(colleges, time_machine):
    """C is 7 in 2030, and is to be 20 from 2031."""
    time_machine.move_to("2030-06-01T12:00Z")
    set_methodology(category=colleges, reason="Tested.", prior_weight=7)
    return set_methodology(category=colleges, reason="Steadier.", from_year=2031, prior_weight=20)


def weight_in_2031(category):
    return timeline_of(category).in_force(2031).prior_weight


def test_keeping_c_says_that_a_scheduled_change_still_stands(scheduled, admin_client, command):
    page = text_of(admin_client.get(CHOOSE))
    assert "a change to 20 is scheduled from 2031" in page
    assert "Keep C = 7 through 2030, and record it" in page
    kept = text_of(admin_client.post(f"{CHOOSE}keep/", follow=True))
    assert "kept, but only until 2031 begins. The change to 20 still stands" in kept
    assert StaffAction.objects.latest("pk").target.endswith("until C = 20 takes over in 2031")
    advice = json.loads(command("advise_methodology", "--category", "colleges", "--json")[0])
    assert [(each["from_year"], each["prior_weight"]) for each in advice["scheduled"]] == [
        (2031, 20)
    ]


@pytest.mark.parametrize("way", ["page", "admin", "command"])
def test_a_scheduled_change_is_cancelled_and_logged(
    scheduled, admin_client, command, colleges, way
):
    if way == "command":
        where = ("--category", "colleges", "--from-year", 2031)
        assert "will use C = 7" in command("cancel_methodology", *where, "--reason", "A slip.")[0]
    else:
        page, address = {
            "page": (CHOOSE, f"{CHOOSE}cancel/{scheduled.pk}/"),
            "admin": (f"{ADMIN}{scheduled.pk}/change/", f"{ADMIN}{scheduled.pk}/do/cancel/"),
        }[way]
        assert address in admin_client.get(page).text
        for _ in range(2):
            admin_client.post(address, {"post": "yes", **REASON}, follow=True)
    assert weight_in_2031(colleges) == 7
    assert StaffAction.objects.get(action="Cancelled a change of methodology").reason == "A slip."
    choose = text_of(admin_client.get(CHOOSE))
    assert "Keep C = 7, and record it" in choose
    assert "C = 20" not in choose + text_of(admin_client.get("/staff/"))
    assert "Cancelled" in text_of(admin_client.get(ADMIN))


def test_cancelling_does_not_bring_back_the_change_that_was_replaced(
    scheduled, admin_client, command, colleges
):
    where = ("--category", "colleges", "--from-year", 2031, "--reason", "Again.")
    preview = admin_client.get(f"{CHOOSE}preview/?from_year=2031&prior_weight=30")
    assert "It replaces the change that is scheduled for that year: C = 20" in text_of(preview)
    assert "It replaces" in command("set_methodology", *where, "--prior-weight", 30)[1]
    stale = admin_client.post(f"{CHOOSE}cancel/{scheduled.pk}/", REASON, follow=True)
    assert "Nothing was cancelled" in text_of(stale)
    assert weight_in_2031(colleges) == 30
    command("cancel_methodology", *where)
    assert weight_in_2031(colleges) == 7
    assert "2031 Replaced 20" in text_of(admin_client.get(ADMIN))


@pytest.mark.parametrize("reason", [" ", "a\0b", "x" * 2001], ids=["blank", "nul", "long"])
def test_cancelling_needs_a_reason(scheduled, admin_client, colleges, reason):
    page = admin_client.post(f"{CHOOSE}cancel/{scheduled.pk}/", {"reason": reason}, follow=True)
    assert "Give a reason for the public" in text_of(page)
    assert weight_in_2031(colleges) == 20


def test_a_change_that_has_begun_is_not_cancelled(
    scheduled, client, admin_user, command, colleges, time_machine
):
    time_machine.move_to("2031-01-01T00:00Z")
    client.force_login(admin_user)
    assert (
        "it has begun" in client.post(f"{CHOOSE}cancel/{scheduled.pk}/", REASON, follow=True).text
    )
    with pytest.raises(CommandError, match="no change from 2031 that has yet to begin"):
        command(
            "cancel_methodology", "--category", "colleges", "--from-year", 2031, "--reason", "x"
        )
    assert weight_in_2031(colleges) == 20


def test_a_year_too_far_ahead_is_refused_with_the_limit(scheduled, admin_client, command, colleges):
    limit = "Give a year from 1980 to 2035."
    typed = {"category": colleges.pk, "prior_weight": 3, "threshold": 5, **REASON}
    change = ("set_methodology", "--category", "colleges", "--reason", "x", "--from-year")
    for year in (2036, 2207, 9999):
        assert limit in admin_client.post(f"{ADMIN}add/", {**typed, "from_year": year}).text
        with pytest.raises(CommandError, match=limit):
            command(*change, year)
    assert "from 2035" in command(*change, 2035)[0]


def test_a_stored_change_beyond_the_limit_can_be_cancelled(admin_client, colleges):
    far = colleges.methodologies.create(from_year=2207, prior_weight=20, reason="A slip.")
    assert "Cancel the change from 2207" in text_of(admin_client.get(CHOOSE))
    admin_client.post(f"{CHOOSE}cancel/{far.pk}/", REASON)
    assert timeline_of(colleges).in_force(2207).prior_weight == 10


def test_stability_is_a_what_if_beside_the_c_that_was_published(analyst, neighborhoods):
    publish_years(category=neighborhoods, years=[2020, 2021])
    set_methodology(category=neighborhoods, reason="Quicker.", prior_weight=3)
    address = "/staff/stability/neighborhoods/"
    page = text_of(analyst.get(address))
    assert "This is a what-if" in page
    assert "with C = 3. The editions were published under C = 10 (2020 to 2021)." in page
    assert "3 in every year" not in page
    table = rows_of(analyst.get(f"{address}?download=prior_weight"))
    assert [float(row["Published under"]) for row in table] == [10, 10]
