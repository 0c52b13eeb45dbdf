"""How a review is known again, from file to file and from site to site.

These hashes are stored. Changing one makes every earlier import look new.
"""

import re
from hashlib import blake2b

from django.db.models import Case, F, Value, When

_EXPORTED_ID = re.compile(r"r-[0-7][0-9a-f]{15}")
_EMAIL = re.compile(r"[^\s@]@[^\s@]+\.\w")

# The name that the public sees on a review, or nothing.
SHOWN_AUTHOR = Case(
    When(anonymous=True, then=Value("")),
    When(user__isnull=False, then=F("user__display_name")),
    default=F("author"),
)


def digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) >> 1


def exported_id(key: int) -> str:
    return f"r-{key:016x}"


def key_of_id(review_id: str) -> int:
    """The key of a row that has a `review_id`, its own or one from an export."""
    return int(review_id[2:], 16) if _EXPORTED_ID.fullmatch(review_id) else digest(review_id)


def key_of_line(file_digest: str, line: int, entity: str) -> int:
    """The key of a row that has none. Only the same row of the same file has it again."""
    return digest(f"{file_digest}\0{line}\0{entity}")


def fingerprint(rating: int, author: str, title: str, text: str) -> int:
    """What equal reviews share."""
    return digest(f"{rating}\0{author}\0{title}\0{text}") if author or title or text else rating


def without_email(author: str) -> str:
    """The name, or nothing if it gives away an email address."""
    return "" if _EMAIL.search(author) else author
