"""Mail against real servers: what crosses the network, and whose fault a refusal is."""

import ssl
from contextlib import ExitStack, closing
from datetime import timedelta

import pytest
import trustme
from aiosmtpd.smtp import AuthResult
from django.utils import timezone

from rankings.models import Job
from rankings.queries.jobs.problems import current_problems
from rankings.services.jobs.mail import queue_mail
from reviewsite.settings import parsers
from tests.factories import run_jobs
from tests.processes.servers import MailServer

# aiosmtpd warns of its own old attribute, and of the unsafe server that a test sets up on purpose.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")


@pytest.fixture
def use_server(db, settings):
    """Starts a server and points the site at it. It notes each password, and if TLS carried it."""

    def start(address="smtp://", **options):
        def check(session, _, __, ___, login):
            is_encrypted = session.transport.get_extra_info("ssl_object") is not None
            server.passwords.append((login.password, is_encrypted))
            return AuthResult(success=login.password == b"hunter2", handled=False)

        server = MailServer(authenticator=check, auth_require_tls=False, **options)
        server.passwords = []
        stack.enter_context(closing(server))
        for name, value in parsers.email_url(f"{address}127.0.0.1:{server.port}").items():
            setattr(settings, name, value)
        settings.HAS_MAIL_SERVER = True
        return server

    with ExitStack() as stack:
        yield start


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """For a server, with a certificate that the site trusts."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return context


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
