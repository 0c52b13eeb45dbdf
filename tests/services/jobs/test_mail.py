from datetime import timedelta
from smtplib import SMTPAuthenticationError, SMTPDataError, SMTPRecipientsRefused
from unittest.mock import patch

import pytest
from django.core import mail

from rankings.models import Job
from rankings.services.jobs.mail import queue_mail
from tests.factories import run_jobs


def failing(step, error):
    return patch(f"django.core.mail.backends.locmem.EmailBackend.{step}", side_effect=error)


def test_mail_is_retried_until_the_server_takes_it_once(db, time_machine):
    time_machine.move_to("2026-03-01")
    queue_mail(to="robin@example.com", subject="Hello\nBcc: sam@example.com", body="A link")
    with failing("send_messages", SMTPDataError(451, b"Busy")):
        run_jobs()
    assert (Job.objects.get().state, mail.outbox) == ("queued", [])
    time_machine.shift(timedelta(seconds=10))
    run_jobs()
    run_jobs()
    assert [(message.recipients(), message.subject) for message in mail.outbox] == [
        (["robin@example.com"], "[Reviewsite] Hello Bcc: sam@example.com")
    ]


@pytest.mark.parametrize(
    ("error", "shown"),
    [
        (SMTPRecipientsRefused({"robin@xn--bcher-kva.example": (450, b"Busy")}), "Refused 450"),
        (SMTPDataError(550, b"No user Robin here"), "SMTPDataError 550"),
        (ValueError('Invalid address "robin@bücher.example"'), "ValueError"),
    ],
)
def test_no_error_quotes_the_recipient_however_it_is_spelt(db, caplog, error, shown):
    queue_mail(to="robin@bücher.example", subject="Hello", body="A link")
    with failing("send_messages", error):
        run_jobs()
    assert shown in Job.objects.get().error
    assert "robin" not in (Job.objects.get().error + caplog.text).lower()


def test_a_fault_in_reaching_the_server_is_shown_whole(db):
    queue_mail(to="robin@example.com", subject="Hello", body="A link")
    with failing("open", SMTPAuthenticationError(535, b"Wrong password")):
        run_jobs()
    assert "Wrong password" in Job.objects.get().error
