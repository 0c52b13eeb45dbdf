"""Why an entity is not on a list, from what its page has read already."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from rankings.models import Condition, Entity, Factor
from rankings.queries.catalogue.entity_facts import FactRecord
from rankings.queries.publishing.list_inputs import Terms, meets
from rankings.scoring.facts import Column, Value
from rankings.scoring.lists import LEAST_KNOWN_PERCENT, known_percent


@dataclass(frozen=True)
class Shortfall:
    closed: bool
    failed: list[tuple[Condition, Value | None]]  # Each with its latest value.
    missing: list[Factor]
    known_percent: float

    @property
    def knows_too_little(self) -> bool:
        return self.known_percent < LEAST_KNOWN_PERCENT


def why_not_listed(
    entity: Entity,
    terms: Terms,
    year: int,
    *,
    records: Iterable[FactRecord],
    rated_since: Mapping[int | None, int],
) -> Shortfall | None:
    """None if today's values put it on the list.

    `rated_since` has the year of its first answer to each question, and under None of its first
    review.
    """
    values = {record.fact.pk: record.as_of(year) for record in records}
    closed = entity.is_closed_in(year)
    rated = set() if closed else {key for key, first in rated_since.items() if first <= year}
    known = [
        bool(values.get(each.fact_id)) if each.fact_id else each.question_id in rated
        for each in terms.factors
    ]
    latest = [(condition, values.get(condition.fact_id)) for condition in terms.conditions]
    found = Shortfall(
        closed=closed,
        failed=[(each, value) for each, value in latest if not (value and _meets(value, each))],
        missing=[each for each, has in zip(terms.factors, known, strict=True) if not has],
        known_percent=known_percent(np.array([known]), terms.percents).item(),
    )
    return found if closed or found.failed or found.knows_too_little else None


def _meets(latest: Value, condition: Condition) -> bool:
    value = latest.value
    number, choices = (0.0, (value,)) if isinstance(value, str) else (value, ())
    column = Column(np.array([number]), np.array([latest.year]), np.array([1]), choices)
    return bool(meets(column, condition)[0])
