"""Writing a fact's values in bulk. Callers are in a transaction, and hold the category's lock."""

from collections.abc import Iterator, Sequence

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from rankings.models import Fact, FactValue
from rankings.services.bulk import insert_numbers, insert_rows

# An entity's primary key, a year, and two values. NaN is none, and a choice is its place in a list.
VALUE_CHANGE = np.dtype([("entity", "<i8"), ("year", "<u2"), ("old", "<f8"), ("new", "<f8")])
ValueChanges = NDArray[np.void]

_BATCH = 20_000


def replace_values(fact: Fact, changes: ValueChanges, spellings: Sequence[str]) -> None:
    """Put the new values in place of the old ones."""
    # The database's indexes are quickest to change in their own order.
    changes = changes[np.lexsort((changes["year"], changes["entity"]))]
    if len(replaced := changes[~np.isnan(changes["old"])]):
        _remove(fact, replaced)
    for batch in _batches(changes[~np.isnan(changes["new"])]):
        count, new = len(batch), batch["new"].tolist()
        columns = {
            "fact_id": [fact.pk] * count,
            "entity_id": batch["entity"].tolist(),
            "year": batch["year"].tolist(),
            "number": new if fact.is_number else [None] * count,
            "choice": [""] * count if fact.is_number else [spellings[int(n)] for n in new],
        }
        insert_numbers(FactValue, columns)


def _remove(fact: Fact, changes: ValueChanges) -> None:
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE outgoing (entity_id bigint, year smallint)")
        for batch in _batches(changes[["entity", "year"]]):
            insert_rows("outgoing", ["entity_id", "year"], batch.tolist())
        cursor.execute("ANALYZE outgoing")
        cursor.execute(
            "DELETE FROM rankings_factvalue WHERE fact_id = %s"
            " AND (entity_id, year) IN (SELECT entity_id, year FROM outgoing)",
            [fact.pk],
        )
        cursor.execute("DROP TABLE outgoing")


def _batches(changes: ValueChanges) -> Iterator[ValueChanges]:
    return (changes[start : start + _BATCH] for start in range(0, len(changes), _BATCH))
