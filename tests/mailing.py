"""Fixtures that point the site at a real mail server."""

import ssl
from contextlib import ExitStack, closing

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from reviewsite.settings import parsers
from tests.processes.servers import MailServer

# aiosmtpd warns of its own old attribute, and of the unsafe server that a test sets up on purpose.
IGNORE_SERVERS_WARNINGS = pytest.mark.filterwarnings(
    "ignore:Session.login_data", "ignore:Requiring AUTH"
)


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
