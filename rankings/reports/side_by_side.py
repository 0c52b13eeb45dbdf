"""Tables of entities under both methods."""

from collections.abc import Sequence

import numpy as np
from django.utils.text import capfirst

from rankings.queries.study import Study
from rankings.reports.parts import Column, Table
from rankings.reports.wording import decimals, signed, whole
from rankings.scoring.comparison import Comparison
from rankings.scoring.stars import Floats, Ints

REVIEWS = Column("Reviews", whole)
MEAN = Column("Plain mean", decimals(2))
FIELDS = {
    "reviews": REVIEWS,
    "mean": MEAN,
    "threshold_rank": Column("Threshold rank", whole, "unranked"),
    "score": Column("Bayesian score", decimals(3)),
    "rank": Column("Bayesian rank", whole, "unranked"),
    "shared_rank": Column("Bayesian rank among the same", whole),
    "gain": Column("Places gained", signed),
}
MAIN_FIELDS = ("reviews", "mean", "threshold_rank", "score", "rank", "gain")
SORT_KEYS = ("name", *MAIN_FIELDS)
_FRACTIONS = ("mean", "score")


def name_column(study: Study) -> Column:
    return Column(capfirst(study.category.singular))


def side_by_side(
    study: Study,
    comparison: Comparison,
    rows: Ints,
    *,
    key: str,
    title: str,
    fields: Sequence[str] = MAIN_FIELDS,
) -> Table:
    numbers = _numbers(comparison)
    columns = [_cells(field, numbers[field][rows]) for field in fields]
    return Table(
        key,
        title,
        [name_column(study), *(FIELDS[field] for field in fields)],
        list(zip(study.names(rows), *columns, strict=True)),
        wide=fields == MAIN_FIELDS,
    )


def sorted_rows(comparison: Comparison, sort: str) -> Ints:
    """Every ranked row by one of `SORT_KEYS`, falling if "-" comes first. Blanks go last."""
    rows = comparison.listed(comparison.bayesian)
    # The rows of a study are in order of name.
    keys = (_numbers(comparison) | {"name": np.arange(len(comparison.gains))})[sort.lstrip("-")]
    return rows[np.argsort(-keys[rows] if sort.startswith("-") else keys[rows], kind="stable")]


def _numbers(comparison: Comparison) -> dict[str, Floats]:
    plain, threshold, bayesian = (
        comparison.snapshot.plain,
        comparison.threshold,
        comparison.bayesian,
    )
    return {
        "reviews": plain.counts,
        "mean": plain.means,
        "threshold_rank": np.where(threshold.ranked, threshold.ranks, np.nan),
        "score": bayesian.scores,
        "rank": np.where(bayesian.ranked, bayesian.ranks, np.nan),
        "shared_rank": np.where(threshold.ranked, comparison.shared_ranks, np.nan),
        "gain": np.where(threshold.ranked, comparison.gains, np.nan),
    }


def _cells(field: str, numbers: Floats) -> list[float | None]:
    kind = float if field in _FRACTIONS else int
    return [None if blank else kind(n) for n, blank in zip(numbers, np.isnan(numbers), strict=True)]
