"""A place in a list, sealed so that a client can neither change nor read it.

A review's place includes the instant it was written, which could tell who an anonymous author is.
"""

import json
from typing import Any, NamedTuple

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from rest_framework.exceptions import NotFound


class Cursor(NamedTuple):
    after: list[Any]  # The last row's values, in the order of the sort.
    pin: int | None  # Of a ranking: the edition that the first page came from.


def seal(cursor: Cursor, *, listing: str) -> str:
    plain = json.dumps(cursor, default=str).encode()
    return urlsafe_base64_encode(_cipher().encrypt(plain, [listing.encode()]))


def unseal(text: str, *, listing: str) -> Cursor:
    try:
        plain = _cipher().decrypt(urlsafe_base64_decode(text), [listing.encode()])
    except (InvalidTag, ValueError):
        message = 'This list has no such page. Follow the "next" address as it is.'
        raise NotFound({"cursor": message}) from None
    return Cursor(*json.loads(plain))


def _cipher() -> AESSIV:
    # This mode seals equal cursors alike, so a page's ETag is the same in every process.
    return AESSIV(salted_hmac(__name__, "key", algorithm="sha256").digest())
