"""A list's edition as a table, with all that it takes to work the list out again."""

from collections.abc import Sequence
from dataclasses import astuple
from math import isnan
from typing import Any

import numpy as np

from rankings.models import Edition, Recipe
from rankings.models.list_standing import FACTOR_INPUTS
from rankings.queries.publishing.list_inputs import Terms
from rankings.tables.writing import csv_cells

_PLACING = ("score", "grade", "best_rank", "worst_rank", "previous_rank")
_OF_A_FACT = ("year", "years_averaged")
_OF_A_SCORE = ("count", "weighted_count", "weighted_total")
_OF_A_PRIOR = ("prior_weight", "prior_mean", "variance", "supported_weight")


class ListTable:
    """A row is its standing, each factor's value and points, and what each value came from."""

    stored = (*_PLACING, "packed_inputs")

    def __init__(self, edition: Edition, recipe: Recipe) -> None:
        self.edition = edition
        self.factors = Terms.of(recipe).factors
        self._are_facts = [bool(each.fact_id) for each in self.factors]

    @property
    def header(self) -> list[str]:
        results = [f"{each.key} {name}" for each in self.factors for name in ("value", "points")]
        origins = [
            f"{each.key} {name}"
            for each in self.factors
            for name in (_OF_A_FACT if each.fact_id else _OF_A_SCORE)
        ]
        return [*_PLACING, *results, *origins]

    @property
    def constants(self) -> dict[str, object]:
        """The columns that are the same in every row."""
        cells: dict[str, object] = {}
        for factor, prior in zip(self.factors, self.edition.factor_priors, strict=True):
            cells[f"{factor.key} percent"] = factor.percent
            cells[f"{factor.key} better"] = "low" if factor.low_is_better else "high"
            if prior:
                names = [f"{factor.key} {name}" for name in _OF_A_PRIOR]
                cells.update(zip(names, astuple(prior), strict=True))
        return cells

    def written(self, stored: Sequence[Any]) -> str:
        score, *placing, packed = stored
        results, origins = [], []
        inputs = np.frombuffer(packed, FACTOR_INPUTS).tolist()
        for is_fact, record in zip(self._are_facts, inputs, strict=True):
            value, points, weighted_count, weighted_total, count, year = record
            results.append(f"{_in_full(value)},{points:.9f}")
            origins.append(
                f"{year or ''},{count}" if is_fact else f"{count},{weighted_count},{weighted_total}"
            )
        return ",".join([f"{score:.9f}", csv_cells(placing), *results, *origins])


def _in_full(value: float) -> str:
    """Rounding could make or break a tie, and so change the points of whoever recomputes them."""
    return "" if isnan(value) else np.format_float_positional(value, min_digits=6)
