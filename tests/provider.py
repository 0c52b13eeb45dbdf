"""A real OpenID Connect provider on loopback. Ask for the `provider` fixture."""

from dataclasses import dataclass

import pytest
import requests


@dataclass(frozen=True)
class Provider:
    url: str

    @property
    def variables(self):
        """For a site in a process of its own."""
        values = {"URL": self.url, "CLIENT_ID": "reviews", "CLIENT_SECRET": "hush", "NAME": "UniID"}
        return {f"REVIEWSITE_OIDC_{name}": value for name, value in values.items()}

    def register(self, callback):
        """An id and a secret that it checks. It accepts any others unchecked."""
        client = {"redirect_uris": [callback]}
        made = requests.post(f"{self.url}/oauth2/clients", json=client, timeout=10).json()
        return made["client_id"], made["client_secret"]

    def enrol(self, subject, **claims):
        requests.put(f"{self.url}/users/{subject}", json=claims, timeout=10).raise_for_status()

    def answer(self, address, **form):
        """Send the provider's form at that address. Returns where it sends the browser back to."""
        assert address.startswith(f"{self.url}/")
        sent = requests.post(address, form, allow_redirects=False, timeout=10)
        return sent.headers["Location"]

    def visit(self, client, subject, start="/accounts/oidc/login/"):
        """The whole trip, to the page that it ends on."""
        return client.get(self.answer(client.get(start).url, sub=subject), follow=True)


@pytest.fixture(scope="session")
def running_provider():
    from oidc_provider_mock import run_server_in_thread  # Slow to import.

    with pytest.MonkeyPatch.context() as patch, run_server_in_thread() as server:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # It has no certificate.
        yield Provider(f"http://localhost:{server.server_port}")


@pytest.fixture
def provider(running_provider, settings):
    """The site in this process signs people in through it, as "UniID"."""
    for name, value in running_provider.variables.items():
        setattr(settings, name.removeprefix("REVIEWSITE_"), value)
    return running_provider
