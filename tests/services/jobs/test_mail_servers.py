"""Mail against real servers: what crosses the network, and whose fault a refusal is."""

from datetime import timedelta
from email import message_from_string

import pytest
from django.utils import timezone

from rankings.models import Job
from rankings.queries.jobs.problems import current_problems
from rankings.services.jobs.mail import queue_mail
from tests.factories import run_jobs
from tests.mailing import IGNORE_SERVERS_WARNINGS
from tests.processes.servers import MailServer

pytestmark = IGNORE_SERVERS_WARNINGS


@pytest.fixture
def send(time_machine):
    """Queues a mail, and gives it the three tries after which staff hear of a failure."""

    def three_tries():
        time_machine.move_to(timezone.now())
        queue_mail(to="sender@example.com", subject="Hello", body="A link")
        for _ in range(3):
            run_jobs()
            time_machine.shift(timedelta(minutes=1))
        return Job.objects.get()

    return three_tries


def alerts():
    return [problem.text for problem in current_problems()]


@pytest.mark.parametrize(
    ("scheme", "option"),
    [("smtp", "tls_context"), ("smtp+tls", "tls_context"), ("smtp+ssl", "ssl_context")],
)
def test_the_password_travels_encrypted(use_server, tls, send, scheme, option):
    server = use_server(f"{scheme}://site:hunter2@", **{option: tls})
    assert send().result == "Sent."
    assert (server.passwords, len(server.mails)) == ([(b"hunter2", True)], 1)


def test_a_server_without_tls_is_not_told_the_password(use_server, send):
    server = use_server("smtp://site:hunter2@")
    assert "STARTTLS" in send().error
    assert (server.passwords, server.mails) == ([], [])


def test_a_server_with_an_unknown_certificate_is_not_told_the_password(
    use_server, tls, send, monkeypatch
):
    monkeypatch.delenv("SSL_CERT_FILE")
    server = use_server("smtp://site:hunter2@", tls_context=tls)
    assert "CERTIFICATE_VERIFY_FAILED" in send().error
    assert server.passwords == []


@pytest.mark.parametrize(
    "reply",
    [
        "550 No such user",
        "550 5.1.1 <sender@example.com>: User unknown in relay recipient table",
        "552 5.2.2 Mailbox full",
    ],
)
def test_a_refused_recipient_is_tried_once_and_alerts_nobody(use_server, send, caplog, reply):
    use_server(reply=reply)
    job = send()
    assert job.result == f"Not sent: the mail server refused the recipient ({reply[:3]})."
    assert (job.attempts, job.arguments, Job.objects.failed().count()) == (1, {}, 0)
    assert (alerts(), "ERROR" in caplog.text) == ([], False)


@pytest.mark.parametrize(
    "reply",
    [
        "450 4.2.0 Try again later",
        "530 Sign in first",
        "550 Sender verify failed",
        "550 relay not permitted",
        "550 SMTP authentication is required",
        "550 Your host is on a blacklist",
        "550 5.4.5 Daily sending quota exceeded",
        "553 5.1.8 No such domain",
        "554 5.7.1 <sender@example.com>: Recipient address rejected: Access denied",
    ],
)
def test_any_other_answer_to_a_recipient_is_retried_and_alerts_staff(use_server, send, reply):
    use_server(reply=reply)
    assert (send().attempts, alerts()) == (3, ["The job “Send mail” keeps failing."])


def test_a_refused_sender_alerts_staff(use_server, send, monkeypatch):
    async def refuse(*_):
        return "550 No such user"

    monkeypatch.setattr(MailServer, "handle_MAIL", refuse, raising=False)
    use_server()
    assert send().error == "SMTPException: SMTPSenderRefused 550"
    assert alerts() == ["The job “Send mail” keeps failing."]


def test_a_refused_password_alerts_staff(use_server, tls, send):
    use_server("smtp://site:wrong@", tls_context=tls)
    assert "SMTPAuthenticationError" in send().error
    assert alerts() == ["The job “Send mail” keeps failing."]


def test_only_a_mail_with_an_unsubscribe_link_has_the_one_click_headers(use_server):
    server, link = use_server(), f"https://reviews.example/unsubscribe/daily/{'x' * 120}/"
    queue_mail(to="a@example.com", subject="News", body="Text", unsubscribe=link)
    queue_mail(to="a@example.com", subject="Hello", body="Text")
    run_jobs()
    news, hello = map(message_from_string, server.mails)
    assert news["List-Unsubscribe"].strip() == f"<{link}>"
    assert news["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert not [name for name in hello if name.startswith("List-")]
