"""Pinning rows down by id, so that a change works on the same ones from first step to last.

A batch takes a few statements, whatever its size. Between batches only the ids are in memory.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from rankings.services.jobs.progress import report_progress

Rows = TypeVar("Rows", bound=QuerySet[Any])

BATCH_ROWS = 5000
_UNPACKING = {
    "postgresql": ("SELECT unnest(%s::bigint[])", "{%s}"),
    "sqlite": ("SELECT value FROM json_each(%s)", "[%s]"),
}


def id_lists(ids: Iterable[int]) -> list[RawSQL]:
    """For `__in`: the ids in order, each once.

    A list is one parameter, or each of a batch's many queries would convert thousands anew.
    """
    ordered = np.unique(np.fromiter(ids, dtype=np.int64))
    lists = (ordered[n : n + BATCH_ROWS].tolist() for n in range(0, len(ordered), BATCH_ROWS))
    return list(map(id_list, lists))


def id_list(ids: Iterable[int]) -> RawSQL:
    select, form = _UNPACKING[connection.vendor]
    return RawSQL(select, [form % ",".join(map(str, ids))])


def ids_of(rows: QuerySet[Any]) -> Iterator[int]:
    return rows.order_by().values_list("pk", flat=True).iterator(BATCH_ROWS)


def in_batches(rows: Rows) -> list[Rows]:
    return [rows.model._default_manager.filter(pk__in=ids) for ids in id_lists(ids_of(rows))]


def step_by_step(batches: Sequence[Rows], stage: str) -> Iterator[Rows]:
    """Each in turn, with a job's progress. After each, no row may point at a deleted one."""
    if len(batches) < 2:
        yield from batches
        return
    for done, batch in enumerate(batches):
        report_progress(stage, done / len(batches))
        yield batch
        if connection.vendor == "postgresql":
            # Left to the commit, the checks of foreign keys would pile up in the server's memory.
            connection.check_constraints()
    report_progress("Finishing")
