"""Reads web addresses, which people mostly write without a scheme."""

import re
from urllib.parse import urlsplit

from rankings.tables.cells import is_missing
from rankings.tables.errors import BadValue, quoted

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(/|$))", re.IGNORECASE)
_HOST = re.compile(r"([\w-]+\.)+[\w-]{2,}\.?|(\d+\.){3}\d+")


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
            and _HOST.fullmatch(parts.hostname or "")
            and parts.port != 0
            and "@" not in parts.netloc
            and address.isprintable()
        )
    except ValueError:
        valid = False
    if not valid:
        raise BadValue(f"{quoted(text)} is not an http or https address, such as example.org.")
    return parts.scheme + address[len(parts.scheme) :].replace(" ", "%20")
