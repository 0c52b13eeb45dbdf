"""The mail server. Without one, mail is printed on the console."""

from urllib.parse import urlsplit

from reviewsite.settings import parsers
from reviewsite.settings.environment import SITE_URL, read, read_unless_demo

_server = read_unless_demo("EMAIL_URL", parsers.email_url, None) or {}

HAS_MAIL_SERVER = bool(_server)
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if _server else 'console'}.EmailBackend"
EMAIL_HOST = _server.get("EMAIL_HOST", "")
EMAIL_PORT = _server.get("EMAIL_PORT", 25)
EMAIL_HOST_USER = _server.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _server.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_USE_TLS = _server.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _server.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = read(
    "REVIEWSITE_FROM_EMAIL",
    parsers.mailbox,
    f"reviews@{urlsplit(SITE_URL).hostname or 'localhost'}",
)
