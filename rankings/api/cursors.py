"""A place in a list, sealed so that a client can neither change nor read it.

A review's place includes the instant it was written, which could tell who an anonymous author is.
"""

import json
from typing import Any, NamedTuple

from rest_framework.exceptions import NotFound

from reviewsite.sealing import seal_text, unseal_text


class Cursor(NamedTuple):
    after: list[Any]  # The last row's values, in the order of the sort.
    pin: int | None  # Of a ranking: the edition that the first page came from.


def seal(cursor: Cursor, *, listing: str) -> str:
    return seal_text(json.dumps(cursor, default=str), salt=__name__, only_for=listing)


def unseal(text: str, *, listing: str) -> Cursor:
    plain = unseal_text(text, salt=__name__, only_for=listing)
    if plain is None:
        raise NotFound(
            {"cursor": 'This list has no such page. Follow the "next" address as it is.'}
        )
    return Cursor(*json.loads(plain))
