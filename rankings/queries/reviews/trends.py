"""An entity's plain averages over time, and beside the rest of its category."""

from typing import NamedTuple

from django.db.models import F, Sum

from rankings.models.tally import STAR_FIELDS

_COUNT = Sum(sum((F(name) for name in STAR_FIELDS[1:]), F(STAR_FIELDS[0])))  # type: ignore[arg-type]


class Average(NamedTuple):
    ratings: int
    total: int

    @property
    def mean(self) -> float:
        return self.total / self.ratings
