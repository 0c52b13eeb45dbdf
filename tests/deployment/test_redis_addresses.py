"""An address that the settings accept serves the cache, the rate limits and the queue alike."""

from contextlib import closing

import pytest
import redis
import trustme

from tests.processes.running import free_port
from tests.processes.servers import Redis

pytestmark = pytest.mark.slow

PASSWORD = "a;b,c"
_USE_ALL_THREE = """
from django.core.cache import cache
from rankings.models import Job
from rankings.services.jobs.running import wake
from reviewsite.outages import redis_outage
from reviewsite.ratelimits import Limit, spend

cache.set("kept", 1)
redis_outage.until = 0
spend(Limit.VOTE, 1)
wake(Job(pk=1, kind="mail"))
"""
ALL_THREE = [b"LIMITS:VOTE/1", b"cache:1:kept", b"quick"]


@pytest.fixture
def server(tmp_path):
    """It has a password, and a second port with TLS whose certificate names only 127.0.0.1."""
    authority, tls_port = trustme.CA(), free_port()
    ca, both = tmp_path / "authority.pem", tmp_path / "key-and-certificate.pem"
    authority.cert_pem.write_to_path(ca)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(both)
    options = [
        *["--requirepass", PASSWORD, "--tls-port", tls_port, "--tls-auth-clients", "optional"],
        *["--tls-cert-file", both, "--tls-key-file", both, "--tls-ca-cert-file", ca],
    ]
    with closing(Redis(tmp_path, *options)) as started:
        started.names = {"port": started.port, "tls": tls_port, "ca": ca, "both": both}
        yield started


@pytest.mark.parametrize(
    ("scheme", "rest", "keys"),
    [
        ("redis", "127.0.0.1:{port}?db=3", ALL_THREE),
        ("rediss", "127.0.0.1:{tls}/3/?ssl_cert_reqs=CERT_REQUIRED&ssl_ca_certs={ca}", ALL_THREE),
        ("rediss", "127.0.0.1:{tls}/3?ssl_cert_reqs=CERT_NONE", ALL_THREE),
        (
            "rediss",
            "localhost:{tls}/3?ssl_ca_certs={ca}&ssl_check_hostname=no"
            "&ssl_certfile={both}&ssl_keyfile={both}",
            ALL_THREE,
        ),
        ("rediss", "localhost:{tls}/3?ssl_ca_certs={ca}", []),  # The certificate is another's.
        ("rediss", "127.0.0.1:{tls}/3", []),  # Its authority is unknown.
    ],
)
def test_all_three_use_the_same_database_or_none_does(new_site, server, scheme, rest, keys):
    site = new_site(REDIS_URL=f"{scheme}://:{PASSWORD}@{rest.format(**server.names)}")
    site.command("shell", "--no-imports", "--command", _USE_ALL_THREE)
    with redis.Redis("127.0.0.1", server.port, db=3, password=PASSWORD) as client:
        assert sorted(key for key in client.keys() if not key.startswith(b"_kombu")) == keys  # noqa: SIM118
