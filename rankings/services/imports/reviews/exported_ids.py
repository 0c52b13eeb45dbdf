"""The `review_id` of an export: a review's key, enciphered with a secret of this site.

A key may be a plain hash of a student number, which anyone could find by trying every number.

The cipher turns any 64 bits into other 64 bits, and back. So the ids of another site's export
decipher to keys too, the same ones each time, and are exported from here as they came.
"""

import re
from functools import cached_property

from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
from cryptography.hazmat.primitives.ciphers import Cipher, CipherContext, modes

from rankings.models import ExportSecret
from rankings.services.reviews.identity import digest
from rankings.tables.table import Table

_PREFIX = "rk-"
_ENCIPHERED = re.compile(rf"{_PREFIX}[0-9a-f]{{16}}")
_PLAIN = re.compile(r"r-[0-7][0-9a-f]{15}")  # The key itself, as the first release exported it.


def is_export(table: Table) -> bool:
    """Whether its first rows hold such an id, whatever that column is used for."""
    cells = (cell for row in table.sample for cell in row)
    return any(_ENCIPHERED.fullmatch(cell) or _PLAIN.fullmatch(cell) for cell in cells)


class ReviewIds:
    """Turns keys into the ids of an export, and the ids of any file into keys."""

    def __init__(self) -> None:
        self.met_exported = False

    def exported(self, key: int) -> str:
        return _PREFIX + self._encryptor.update(key.to_bytes(8, signed=True)).hex()

    def key_of(self, review_id: str) -> int:
        if review_id.startswith(("r-", _PREFIX)):
            if _ENCIPHERED.fullmatch(review_id):
                self.met_exported = True
                block = self._decryptor.update(bytes.fromhex(review_id.removeprefix(_PREFIX)))
                return int.from_bytes(block, signed=True)
            if _PLAIN.fullmatch(review_id):
                self.met_exported = True
                return int(review_id.removeprefix("r-"), 16)
        return digest(review_id)

    @cached_property
    def _encryptor(self) -> CipherContext:
        return self._cipher.encryptor()

    @cached_property
    def _decryptor(self) -> CipherContext:
        return self._cipher.decryptor()

    @cached_property
    def _cipher(self) -> Cipher[modes.ECB]:
        # AES has no 64-bit block. Each id must stand alone, so blocks are not chained.
        secret, _ = ExportSecret.objects.get_or_create()
        return Cipher(TripleDES(bytes.fromhex(secret.value)), modes.ECB())
