"""What scraping leaves of HTML in plain text: line breaks, and references such as `&amp;`."""

import re
from collections.abc import Iterable
from html import unescape
from html.entities import html5

_BREAK = re.compile(r"<br ?/?>\n?", re.IGNORECASE)
# Only with its semicolon, or "?a=1&copy=2" would change.
_REFERENCE = re.compile(r"&(#[0-9]{1,7};|#x[0-9a-f]{1,6};|[a-z0-9]{2,31};)", re.IGNORECASE)
# Email addresses are masked first, so a reference must not complete one. Nor give a control code.
_LEFT_AS_REFERENCE = re.compile(r"[\w@.+%\x00-\x1f\x7f-\x9f\ufffd-]*", re.ASCII)
_MOST_LAYERS = 20


def without_markup(text: str) -> str:
    if not ("<" in text or ("&" in text and ";" in text)):
        return text
    return _REFERENCE.sub(_character, _BREAK.sub("\n", text)).strip()


def comparable(texts: Iterable[str]) -> list[str]:
    """Each as the same text, whether or not it was stored with its markup."""
    return [_bare(text) if "<" in text or "&" in text else text for text in texts]


def _character(reference: re.Match[str]) -> str:
    name = reference[1]
    character = unescape(reference[0]) if name.startswith("#") else html5.get(name, "")
    return reference[0] if _LEFT_AS_REFERENCE.fullmatch(character) else character


def _bare(text: str) -> str:
    """Text may have been escaped more than once, and an import takes off only one layer."""
    for _ in range(_MOST_LAYERS):
        before, text = text, without_markup(text)
        if text == before:
            break
    return text
