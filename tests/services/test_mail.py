from datetime import timedelta
from smtplib import SMTPRecipientsRefused
from unittest.mock import patch

from django.core import mail

from rankings.models import Job
from rankings.services.mail import queue_mail
from tests.factories import run_jobs


def test_mail_is_retried_until_the_server_takes_it_once(db, time_machine):
    time_machine.move_to("2026-03-01")
    queue_mail(to="robin@example.com", subject="Hello\nBcc: sam@example.com", body="A link")
    refusal = SMTPRecipientsRefused({"robin@example.com": (450, b"<Robin@example.com> is busy")})
    with patch("rankings.services.mail.send_mail", side_effect=refusal):
        run_jobs()
    assert (Job.objects.get().state, mail.outbox) == ("queued", [])
    assert "<[address]> is busy" in Job.objects.get().error
    assert "robin" not in Job.objects.get().error
    time_machine.shift(timedelta(seconds=10))
    run_jobs()
    run_jobs()
    assert [(message.recipients(), message.subject) for message in mail.outbox] == [
        (["robin@example.com"], "[Reviewsite] Hello Bcc: sam@example.com")
    ]
