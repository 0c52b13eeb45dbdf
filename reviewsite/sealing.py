"""Text for an address, which nobody can read or change without the site's secret key."""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode


def seal_text(text: str, *, salt: str, only_for: str) -> str:
    return urlsafe_base64_encode(_cipher(salt).encrypt(text.encode(), [only_for.encode()]))


def unseal_text(sealed: str, *, salt: str, only_for: str) -> str | None:
    try:
        return _cipher(salt).decrypt(urlsafe_base64_decode(sealed), [only_for.encode()]).decode()
    except (InvalidTag, ValueError):
        return None


def _cipher(salt: str) -> AESSIV:
    # This mode seals equal texts alike, so a page's ETag is the same in every process.
    return AESSIV(salted_hmac(salt, "key", algorithm="sha256").digest())
