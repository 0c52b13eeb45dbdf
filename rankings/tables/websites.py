"""Reads web addresses, which people mostly write without a scheme."""

import re
from urllib.parse import urlsplit

from rankings.tables.cells import is_missing
from rankings.tables.errors import BadValue, quoted

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(/|$))", re.IGNORECASE)
_HOST = re.compile(r"[^\s<>\"\\]+")
# Without a scheme, only what looks like a domain is taken for an address.
_DOMAIN = re.compile(r"([\w-]+\.)+[\w-]{2,}\.?(:\d+)?")


def parse_website(cell: str) -> str:
    """An http or https address, or "" for an empty cell."""
    if is_missing(cell):
        return ""
    text = cell.strip()
    address = text if _SCHEME.match(text) else "https://" + text.removeprefix("//")
    try:
        parts = urlsplit(address)
        valid = (
            parts.scheme in ("http", "https")
            and (_HOST if address == text else _DOMAIN).fullmatch(parts.netloc)
            and parts.port != 0
            and address.isprintable()
        )
    except ValueError:
        valid = False
    if not valid:
        raise BadValue(f"{quoted(text)} is not an http or https address, such as example.org.")
    return parts.scheme + address[len(parts.scheme) :].replace(" ", "%20")
