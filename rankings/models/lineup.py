import zlib
from typing import NamedTuple, Self

import numpy as np
from django.db import models

from rankings.models.edition import Edition
from rankings.scoring.stars import Ints


class Order(NamedTuple):
    """Who stands where in an edition. An index is a position less one."""

    entity_ids: Ints  # Rising, which makes them quick to look up.
    indexes: Ints  # Theirs.
    ranks: Ints  # By index.

    @classmethod
    def of(cls, entity_ids: Ints, ranks: Ints) -> Self:
        """From the two columns of its standings."""
        indexes = np.argsort(entity_ids)
        return cls(entity_ids[indexes], indexes, ranks.copy())


class Lineup(models.Model):
    """A live ranking's `Order` in one row, since every web process reads it after each refresh."""

    edition = models.OneToOneField(
        Edition, primary_key=True, related_name="lineup", on_delete=models.CASCADE
    )
    entity_ids = models.BinaryField()
    indexes = models.BinaryField()
    ranks = models.BinaryField()

    class Meta:
        default_permissions = ()

    @classmethod
    def of(cls, edition: Edition, order: Order) -> Self:
        return cls(
            edition=edition,
            entity_ids=_pack_rising(order.entity_ids),
            indexes=order.indexes.astype("<u4").tobytes(),
            ranks=_pack_rising(order.ranks),
        )

    @property
    def order(self) -> Order:
        indexes = np.frombuffer(self.indexes, "<u4").astype(np.int64)
        return Order(_unpack_rising(self.entity_ids), indexes, _unpack_rising(self.ranks))


def _pack_rising(numbers: Ints) -> bytes:
    """The steps between them are small and alike, so they take almost no room."""
    return zlib.compress(np.diff(numbers, prepend=0).astype("<i8").tobytes(), level=1)


def _unpack_rising(packed: bytes | memoryview) -> Ints:
    return np.frombuffer(zlib.decompress(packed), "<i8").cumsum()
