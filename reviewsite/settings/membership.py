"""Who may join and read the site, and the OpenID Connect provider that signs them in."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from reviewsite.settings import parsers
from reviewsite.settings.environment import read, read_unless_demo

MEMBERS_ONLY = read("REVIEWSITE_MEMBERS_ONLY", parsers.switch, False)
EMAIL_DOMAINS: list[str] = read_unless_demo("REVIEWSITE_EMAIL_DOMAINS", parsers.mail_domains, [])

OIDC_URL = read_unless_demo("REVIEWSITE_OIDC_URL", parsers.issuer_url, "")
OIDC_ONLY = read_unless_demo("REVIEWSITE_OIDC_ONLY", parsers.switch, False)
OIDC_CLIENT_ID = read_unless_demo("REVIEWSITE_OIDC_CLIENT_ID", str, "")
OIDC_CLIENT_SECRET = read_unless_demo("REVIEWSITE_OIDC_CLIENT_SECRET", str, "")
_NAME = read_unless_demo("REVIEWSITE_OIDC_NAME", str, "")
OIDC_NAME = _NAME or urlsplit(OIDC_URL).hostname or ""
SOCIALACCOUNT_REQUESTS_TIMEOUT = 4  # Seconds to wait for the provider.

_NEEDED = {"URL": OIDC_URL, "CLIENT_ID": OIDC_CLIENT_ID, "CLIENT_SECRET": OIDC_CLIENT_SECRET}
_MISSING = [name for name, value in _NEEDED.items() if not value]
if _MISSING and any([*_NEEDED.values(), _NAME, OIDC_ONLY]):
    raise ImproperlyConfigured(
        f"REVIEWSITE_OIDC_{_MISSING[0]}: missing. Sign-in through a provider needs its URL, a"
        " client id and a client secret. Set all three, or no REVIEWSITE_OIDC_ variable."
    )
