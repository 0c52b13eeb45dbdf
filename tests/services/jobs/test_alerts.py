from datetime import UTC, datetime, timedelta
from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused, SMTPServerDisconnected

import pytest
from django.utils import timezone

from rankings.models import Job, Suggestion
from rankings.queries.jobs.problems import current_problems
from rankings.services.jobs.alerts import alert_staff, remind_moderators
from rankings.services.jobs.sweep import sweep
from tests.factories import make_entity, run_jobs

NEW_YEAR = datetime(2025, 1, 1, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _december(settings, time_machine):
    settings.HAS_MAIL_SERVER = True
    time_machine.move_to(NEW_YEAR - timedelta(days=1))


def problems():
    return [problem.text for problem in current_problems()]


def test_an_edition_is_overdue_from_an_hour_after_its_year_until_it_is_out(colleges, time_machine):
    make_entity(colleges, ratings=[5], year=2024)
    time_machine.move_to(NEW_YEAR + timedelta(minutes=59))
    assert problems() == []
    time_machine.move_to(NEW_YEAR + timedelta(minutes=61))
    assert problems() == ["Colleges 2024 is overdue."]
    sweep()
    run_jobs()
    assert problems() == []


def test_imported_years_are_not_overdue(colleges):
    make_entity(colleges, ratings=[5], year=2020)
    assert problems() == []


def test_jobs_that_keep_failing_are_one_problem_and_a_single_failure_is_none(colleges):
    Job.objects.create(kind="import", state="failed", attempts=1, finished_at=timezone.now())
    Job.objects.create(kind="refresh", state="done", attempts=4, finished_at=timezone.now())
    Job.objects.bulk_create(Job(kind="mail", attempts=3) for _ in range(2))
    assert problems() == ["The job “Send mail” keeps failing."]


def test_silent_workers_are_a_problem(db, time_machine):
    sweep()
    time_machine.shift(timedelta(minutes=16))
    assert [text.split(".")[0] for text in problems()] == [
        "No job has run since 2024-12-31 00:00 UTC"
    ]


def test_staff_alone_are_mailed_once_a_day(admin_user, visitor, mailoutbox, time_machine):
    Job.objects.create(kind="yearly", attempts=3)
    alert_staff()
    alert_staff()
    [mail] = mailoutbox
    assert (mail.to, mail.bcc) == ([], [admin_user.email])
    assert "“Publish what is due” keeps failing" in mail.body

    time_machine.shift(timedelta(hours=25))
    alert_staff()
    assert len(mailoutbox) == 2


def test_an_alert_that_could_not_be_sent_is_tried_again(admin_user, mailoutbox, monkeypatch):
    def hang_up(*_):
        raise SMTPServerDisconnected

    Job.objects.create(kind="yearly", attempts=3)
    with monkeypatch.context() as patch:
        patch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", hang_up)
        alert_staff()
    alert_staff()
    assert len(mailoutbox) == 1


@pytest.mark.parametrize("send", [alert_staff, remind_moderators])
@pytest.mark.parametrize(
    "refusal",
    [
        SMTPRecipientsRefused({"owner@example.com": (550, b"No such user")}),
        SMTPAuthenticationError(535, b"Wrong password"),
    ],
)
def test_a_server_that_refuses_is_left_alone_for_six_hours(
    admin_user, colleges, monkeypatch, time_machine, send, refusal
):
    tries = []

    def refuse(*_):
        tries.append(minutes)
        raise refusal

    monkeypatch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
    Job.objects.create(kind="yearly", attempts=3)
    Suggestion.objects.create(category=colleges, user=admin_user, name="Oak")
    start = timezone.now()
    for minutes in (0, 1, 2, 359, 361, 362):
        time_machine.move_to(start + timedelta(minutes=minutes))
        send()
    assert tries == [0, 361]
