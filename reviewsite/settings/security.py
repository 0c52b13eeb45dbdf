"""The secret key, what follows from the site's address, and the content security policy."""

import os
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from reviewsite.settings import parsers
from reviewsite.settings.database import IS_EMBEDDED
from reviewsite.settings.environment import DATA_DIR, SITE_URL, read, read_unless_demo


def _make_key(path: Path) -> None:
    """Write it whole, private, and only once, however many processes start together."""
    from filelock import FileLock  # Slow to import, and needed only at a site's first start.

    with FileLock(path.parent / "locks" / path.name):
        if path.exists():
            return
        with NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).rename(path)


def _stored_key(path: Path) -> str:
    try:
        if not path.exists():
            _make_key(path)
        return parsers.secret_key(path.read_text().strip())
    except (OSError, ValueError) as error:
        raise ImproperlyConfigured(f"The secret key in {path} cannot be used: {error}") from None


_LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
_HOST = split_domain_port(SITE_URL.partition("://")[2])[0]
_HTTPS = SITE_URL.startswith("https://")

ALLOWED_HOSTS = _LOOPBACK if _HOST in ("", *_LOOPBACK) else [_HOST]
IS_PUBLIC = ALLOWED_HOSTS != _LOOPBACK  # Whether the site can be reached from beyond this machine.
CSRF_FAILURE_VIEW = "rankings.views.community.reviews.expired_form"
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
if SITE_URL and not _HOST:
    raise ImproperlyConfigured("REVIEWSITE_URL: a host name has only letters, digits, - and dots.")

DEBUG = read("REVIEWSITE_DEBUG", parsers.switch, False)
if DEBUG and IS_PUBLIC:
    raise ImproperlyConfigured("REVIEWSITE_DEBUG: debug pages would show secrets to the public.")

SECRET_KEY_FILE = DATA_DIR / "secret-key"
_GIVEN_KEY = read_unless_demo("REVIEWSITE_SECRET_KEY", parsers.secret_key, "")
if IS_PUBLIC and not IS_EMBEDDED and not _GIVEN_KEY:
    raise ImproperlyConfigured(
        "REVIEWSITE_SECRET_KEY: a public site on PostgreSQL needs one, the same on every machine."
        " `openssl rand -hex 32` makes one; a site that has moved keeps its data/secret-key."
    )
SECRET_KEY_IS_GIVEN = bool(_GIVEN_KEY)
SECRET_KEY = _GIVEN_KEY or _stored_key(SECRET_KEY_FILE)

TRUSTED_PROXIES = read_unless_demo("REVIEWSITE_TRUSTED_PROXIES", parsers.count, 0)
if _HTTPS and not TRUSTED_PROXIES:
    raise ImproperlyConfigured(
        "REVIEWSITE_TRUSTED_PROXIES: an https site stands behind a proxy that ends TLS."
        " Say how many proxies a request passes through, usually 1."
    )
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if TRUSTED_PROXIES else None

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _HTTPS and IS_PUBLIC else 0
# HSTS for subdomains, and preloading, would bind the owner's other sites for a year.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
    }
}
