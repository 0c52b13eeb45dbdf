"""One function a kind of value. Each raises ValueError with what it expected.

Addresses can hold passwords, so no message repeats one.
"""

from email.utils import parseaddr
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo

import environ

SHORTEST_KEY = 50  # What `check --deploy` asks for.


def switch(text: str) -> bool:
    if text.lower() not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ValueError(f'expected true or false, not "{text}".')
    return text.lower() in ("1", "true", "yes", "on")


def count(text: str) -> int:
    if not text.isdecimal():
        raise ValueError(f'expected a whole number, not "{text}".')
    return int(text)


def time_zone(text: str) -> str:
    try:
        return ZoneInfo(text).key
    except (KeyError, OSError, ValueError):
        raise ValueError(f'expected a time zone such as America/New_York, not "{text}".') from None


def secret_key(text: str) -> str:
    if len(text) < SHORTEST_KEY or len(set(text)) < 5:
        raise ValueError(f"expected {SHORTEST_KEY} or more random characters.")
    return text


def site_url(text: str) -> str:
    """The origin, as a browser sends it: lower case, ASCII, and without the usual port."""
    expected = "https://reviews.example.org, with no path"
    url = _split(text, ("https", "http"), expected)
    if not url.hostname or url.username or url.path.strip("/") or url.query or "*" in text:
        raise ValueError(f"expected an address like {expected}.")
    host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname.encode("idna").decode()
    is_usual_port = url.port in (None, 443 if url.scheme == "https" else 80)
    return f"{url.scheme}://{host}" + ("" if is_usual_port else f":{url.port}")


def database_url(text: str) -> dict[str, Any]:
    expected = "postgres://USER:PASSWORD@HOST:5432/NAME"
    if not _split(text, ("postgres", "postgresql"), expected).path.strip("/"):
        raise ValueError(f"the database's name is missing, as in {expected}.")
    return dict(environ.Env.db_url_config(text))


def redis_url(text: str) -> str:
    expected = "redis://:PASSWORD@HOST:6379/0"
    url = _split(text, ("redis", "rediss"), expected)
    if not url.hostname or not (url.path.strip("/") or "0").isdecimal():
        raise ValueError(f"expected an address like {expected}.")
    if url.scheme == "rediss" and "ssl_cert_reqs" not in url.query:
        # Without this, Kombu accepts any certificate.
        return f"{text}{'&' if url.query else '?'}ssl_cert_reqs=required"
    return text


def email_url(text: str) -> dict[str, Any]:
    expected = "smtp+tls://USER:PASSWORD@HOST:587"
    url = _split(text, ("smtp", "smtp+tls", "smtp+ssl"), expected)
    if not url.hostname:
        raise ValueError(f"expected an address like {expected}.")
    port = url.port or {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}[url.scheme]
    return {**environ.Env.email_url_config(text), "EMAIL_PORT": port}


def mailbox(text: str) -> str:
    if "@" not in parseaddr(text)[1].strip("@") or not text.isprintable():
        raise ValueError(f'expected an address like Reviews <reviews@example.org>, not "{text}".')
    return text


def _split(text: str, schemes: tuple[str, ...], expected: str) -> SplitResult:
    try:
        url = urlsplit(text)
        if url.scheme in schemes and url.port != 0 and not url.fragment and " " not in text:
            return url
    except ValueError:
        pass
    hint = " In a password, write signs such as / # ? as %2F %23 %3F." if "@" in text else ""
    raise ValueError(f"expected an address like {expected}.{hint}")
