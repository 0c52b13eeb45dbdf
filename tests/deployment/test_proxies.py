"""A second proxy in front of the one in `deploy/`."""

from threading import Thread
from types import SimpleNamespace
from wsgiref.simple_server import make_server

import pytest

from tests.processes.site import SERVICES, public_settings
from tests.processes.visitor import Visitor


@pytest.mark.parametrize(
    ("service", "name"), [("web", "REVIEWSITE_TRUSTED_PROXIES"), ("proxy", "OUTER_PROXIES")]
)
def test_compose_takes_the_proxies_from_the_env_file(service, name):
    assert SERVICES[service]["environment"][name].startswith(f"${{{name}:-")


@pytest.fixture
def echo():
    """In the web server's place, it answers with the X-Forwarded-For that it was sent."""

    def application(environ, start_response):
        start_response("200 OK", [])
        return [environ["HTTP_X_FORWARDED_FOR"].encode()]

    with make_server("127.0.0.1", 0, application) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}")
        server.shutdown()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ranges", "kept"),
    [("", []), ("192.0.2.0/24", []), ("192.0.2.0/24 127.0.0.0/8", ["198.51.100.7"])],
)
def test_caddy_believes_only_the_outer_proxies_that_it_is_told_of(new_site, echo, ranges, kept):
    proxy = new_site(OUTER_PROXIES=ranges, **public_settings()).proxy(echo)
    visitor = Visitor(proxy.url, certificate=proxy.certificate)
    forwarded = visitor.get("/", headers={"X-Forwarded-For": "198.51.100.7"}).text
    assert forwarded.split(", ")[:-1] == kept
