"""One function a kind of value. Each raises ValueError with what it expected.

Addresses can hold passwords, so no message repeats one.
"""

import os
import re
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, quote, urlencode, urlsplit
from zoneinfo import ZoneInfo

import environ

from reviewsite.domains import in_ascii

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
SHORTEST_KEY = 50  # What `check --deploy` asks for.
_REDIS_TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")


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


def mail_domains(text: str) -> list[str]:
    """In ASCII. `@uni.example` and `*.uni.example` both mean `uni.example` and its subdomains."""
    domains = []
    for typed in re.findall(r"[^\s,;]+", text) or [text]:
        domain = in_ascii(re.sub(r"^@?(\*?\.)?", "", typed))
        if not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", domain):
            raise ValueError(f'expected domains like uni.example,college.example, not "{typed}".')
        domains.append(domain)
    return list(dict.fromkeys(domains))


def issuer_url(text: str) -> str:
    """A provider's own address, also from that of its configuration."""
    expected = "https://login.uni.example"
    url = _split(text, ("https", "http"), expected)
    if not url.hostname or url.username or url.query:
        raise ValueError(f"expected an address like {expected}.")
    if url.scheme == "http" and url.hostname not in _THIS_MACHINE:
        raise ValueError("expected https, or anyone on the way could sign in as any member.")
    return url.geturl().rstrip("/").removesuffix("/.well-known/openid-configuration")


def database_url(text: str) -> dict[str, Any]:
    expected = "postgres://USER:PASSWORD@HOST:5432/NAME"
    if not _split(text, ("postgres", "postgresql"), expected).path.strip("/"):
        raise ValueError(f"the database's name is missing, as in {expected}.")
    return dict(environ.Env.db_url_config(text))


def redis_url(text: str) -> str:
    """The address in a spelling that redis-py and Kombu, which each parse it, read alike."""
    expected = "redis://:PASSWORD@HOST:6379/0"
    url = _split(text, ("redis", "rediss"), expected)
    options = dict(parse_qsl(url.query, keep_blank_values=True))
    database = options.pop("db", url.path.strip("/") or "0")
    if not url.hostname or not database.isdecimal() or (url.username and not url.password):
        raise ValueError(f"expected an address like {expected}.")
    if url.scheme == "rediss":
        options = _redis_tls_options(options)
    elif options:
        raise ValueError("expected no option but db. The ssl_ options need rediss://.")
    credentials, at, server = url.netloc.rpartition("@")
    # Kombu would split the address at a semicolon in the password.
    netloc = quote(credentials, safe=":%") + at + server
    return SplitResult(url.scheme, netloc, f"/{int(database)}", urlencode(options), "").geturl()


def _redis_tls_options(given: dict[str, str]) -> dict[str, str]:
    options = {"ssl_cert_reqs": "required"} | given  # Without this, Kombu accepts any certificate.
    for name, value in options.items():
        if name == "ssl_cert_reqs":
            options[name] = value.lower().removeprefix("cert_")
            if options[name] not in ("required", "optional", "none"):
                raise ValueError(f"expected {name} to be required, optional or none.")
        elif name == "ssl_check_hostname":
            options[name] = "true" if switch(value) else "false"
        elif name not in _REDIS_TLS_FILES:
            known = ", ".join(("db", "ssl_cert_reqs", "ssl_check_hostname", *_REDIS_TLS_FILES))
            raise ValueError(f"expected no options but {known}.")
        elif not (os.access(value, os.R_OK) and Path(value).is_file()):
            raise ValueError(f"expected {name} to name a file that this user can read.")
    if "ssl_keyfile" in options and "ssl_certfile" not in options:
        raise ValueError("expected ssl_certfile beside ssl_keyfile.")
    if options["ssl_cert_reqs"] == "none":
        options["ssl_check_hostname"] = "false"  # redis-py 6.0 fails unless both are off.
    return options


def email_url(text: str) -> dict[str, Any]:
    expected = "smtp+tls://USER:PASSWORD@HOST:587"
    url = _split(text, ("smtp", "smtp+tls", "smtp+ssl"), expected)
    if not url.hostname:
        raise ValueError(f"expected an address like {expected}.")
    if url.query:
        raise ValueError(
            "expected no options after a ?. For STARTTLS, begin the address with smtp+tls://,"
            " and for TLS with smtp+ssl://."
        )
    server = dict(environ.Env.email_url_config(text))
    server["EMAIL_PORT"] = url.port or {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}[url.scheme]
    if url.scheme == "smtp" and url.password:  # A password is never sent in clear.
        server["EMAIL_USE_TLS"] = True
    return server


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
