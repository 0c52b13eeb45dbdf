"""How a review is known again, from file to file and from site to site.

These hashes are stored. Changing one makes every earlier import look new.
"""

import re
from hashlib import blake2b

_EMAIL = re.compile(r"[^\s@]@[^\s@]+\.\w")


def digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) >> 1


def key_of_line(file_digest: str, line: int, entity: str) -> int:
    """The key of a row that has no `review_id`. It is the same only in the very same file."""
    return digest(f"{file_digest}\0{line}\0{entity}")


def fingerprint(rating: int, author: str, title: str, text: str) -> int:
    """All that is kept of a deleted review's words."""
    return digest(f"{rating}\0{author}\0{title}\0{text}") if author or title or text else rating


def without_email(author: str) -> str:
    """The name, or nothing if it gives away an email address."""
    return "" if _EMAIL.search(author) else author
