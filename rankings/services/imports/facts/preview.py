"""What the report says about each fact, so that staff can see whether it was read rightly."""

import numpy as np

from rankings.scoring.stars import Floats
from rankings.services.imports.facts.columns import FactColumn
from rankings.services.imports.report import FactReport, listed
from rankings.tables.errors import quoted
from rankings.wording.facts import fact_value

_SHOWN_CHOICES = 4


def describe(column: FactColumn, values: Floats, added: int, updated: int) -> FactReport:
    fact = column.fact
    return FactReport(
        label=fact.label,
        kind=fact.kind,
        range=_range(column, values) if len(values) else "none",
        added=added,
        updated=updated,
        unchanged=len(values) - added - updated,
    )


def _range(column: FactColumn, values: Floats) -> str:
    if column.choices:
        numbers, counts = np.unique(values.astype(int), return_counts=True)
        spellings = column.choices.spellings
        commonest_first = numbers[np.argsort(-counts, kind="stable")]
        return listed([quoted(spellings[n]) for n in commonest_first], most=_SHOWN_CHOICES)
    ends = dict.fromkeys(
        fact_value(float(end), column.fact) for end in (values.min(), values.max())
    )
    return " to ".join(ends)
