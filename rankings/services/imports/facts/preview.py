"""What the report says about each fact, so that staff can see whether it was read rightly."""

import numpy as np

from rankings.scoring.stars import Floats
from rankings.services.imports.facts.columns import FactColumn
from rankings.services.imports.report import FactReport, listed
from rankings.tables.errors import quoted

_SHOWN_CHOICES = 4


def describe(column: FactColumn, values: Floats, added: int, updated: int) -> FactReport:
    fact = column.fact
    return FactReport(
        label=fact.label,
        kind=fact.kind,
        format=fact.format,
        currency=fact.currency,
        ends=[float(values.min()), float(values.max())] if fact.is_number and len(values) else [],
        choices=_commonest(column.choices.spellings, values) if column.choices else "",
        added=added,
        updated=updated,
        unchanged=len(values) - added - updated,
    )


def _commonest(spellings: list[str], values: Floats) -> str:
    numbers, counts = np.unique(values.astype(int), return_counts=True)
    in_order = numbers[np.argsort(-counts, kind="stable")]
    return listed([quoted(spellings[number]) for number in in_order], most=_SHOWN_CHOICES)
