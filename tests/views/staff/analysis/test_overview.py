from datetime import timedelta

import pytest
from django.utils import timezone

from rankings.models import Category, CategoryState, Heartbeat, Job, Review
from rankings.queries.publishing.drift import find_drift
from rankings.queries.publishing.editions import editions_of
from rankings.services.catalogue.entities import delete_entities
from rankings.services.publishing.editions import publish_year, publish_years
from rankings.services.publishing.methodologies import set_methodology
from rankings.services.reviews.tallies import recounting
from rankings.services.write_lock import begin_change
from tests.factories import add_reviews, make_entity, make_user
from tests.views.staff.analysis.reading import finding_of, rows_of, text_of


@pytest.fixture
def published(neighborhoods):
    publish_years(category=neighborhoods, years=[2020, 2021])
    Heartbeat.objects.create(at=timezone.now())
    return neighborhoods


def drift():
    drifts = find_drift(editions_of(Category.objects.get()))
    return [(each.year, each.entities, each.reviews_then, each.reviews_now) for each in drifts]


def test_a_healthy_site_says_so_and_since_when_c_has_stood(analyst, published):
    set_methodology(category=published, reason="C.", from_year=2022, prior_weight=7)
    set_methodology(category=published, reason="Only T.", from_year=2023, threshold=9)
    assert finding_of(analyst.get("/staff/")).startswith("All is well.")
    [row] = rows_of(analyst.get("/staff/?download=categories"))
    shown = [row[key] for key in ("C", "Since", "Reviews", "Latest edition", "Next edition")]
    assert shown == ["7.0", "2022", "137", "2021", str(timezone.now().year)]


def test_a_silent_worker_a_failed_job_and_a_late_import_are_named(analyst, published):
    Heartbeat.objects.update(at=timezone.now() - timedelta(minutes=5))
    Job.objects.create(kind=Job.Kind.MAIL, state=Job.State.FAILED)
    make_entity(published, ratings=[3], year=2021)
    assert finding_of(analyst.get("/staff/")) == (
        "No worker is answering, so rankings are not being brought up to date. 1 job has failed."
        " 1 published edition now differs from the reviews."
    )


def test_an_overdue_edition_is_shown(colleges, client, time_machine):
    time_machine.move_to("2025-06-01T12:00Z")
    make_entity(colleges, ratings=[4], year=2025)
    CategoryState.objects.update(settled_year=2024)
    time_machine.move_to("2026-01-02T12:00Z")
    client.force_login(make_user(is_staff=True, permissions=["compare_methods"]))
    text = text_of(client.get("/staff/"))
    assert "Colleges 2025 is overdue." in text
    assert "Next edition 2025 due now" in text


def test_later_reviews_leave_an_edition_matching_and_earlier_ones_do_not(published):
    entity = published.entities.first()
    add_reviews(entity, [1], year=2022)
    assert drift() == []
    add_reviews(entity, [1], year=2020)
    assert drift() == [(2020, 1, 69, 70), (2021, 1, 137, 138)]
    publish_year(category=published, year=2020, correction="A late review.")
    assert drift() == [(2021, 1, 137, 138)]


def test_edits_that_cancel_out_in_the_totals_are_still_seen(published):
    begin_change(published.pk)
    for name, old, new in [("Oak Park", 5, 4), ("Elm Row", 4, 5)]:
        review = Review.objects.filter(entity__name=name, rating=old, year=2021).first()
        with recounting(reviews := Review.objects.filter(pk=review.pk)):
            reviews.update(rating=new)
    assert drift() == [(2021, 2, 137, 137)]


def test_a_deleted_entity_is_a_difference(published):
    delete_entities(published.entities.filter(name="Tiny Court"))
    assert drift() == [(2021, 1, 137, 136)]


def test_a_moderator_is_led_to_moderation(client, db):
    client.force_login(make_user(is_staff=True, permissions=["moderate_review"]))
    assert client.get("/staff/").url == "/staff/moderation/"
