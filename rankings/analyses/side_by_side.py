"""Tables of entities under both methods."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import isnan

import numpy as np
from django.utils.text import capfirst

from rankings.analyses.parts import Column, Columns, Table
from rankings.analyses.settings import settings_in_year
from rankings.queries.analysis.study import Study
from rankings.scoring.comparison import Comparison
from rankings.scoring.stars import Floats, Ints
from rankings.wording.phrases import decimals, signed, whole

REVIEWS = Column("Reviews", whole)
MEAN = Column("Plain mean", decimals(2))
FIELDS = {
    "reviews": REVIEWS,
    "mean": MEAN,
    "threshold_rank": Column("Threshold rank", whole, "unranked"),
    "score": Column("Bayesian score", decimals(3)),
    "rank": Column("Bayesian rank", whole, "unranked"),
    "shared_threshold_rank": Column("Threshold rank among the same", whole),
    "shared_rank": Column("Bayesian rank among the same", whole),
    "gain": Column("Places gained", signed),
}
MAIN_FIELDS = ("reviews", "mean", "threshold_rank", "score", "rank", "shared_rank", "gain")
# Programs may read a download by position, so the ranks behind the gain follow it.
DOWNLOAD_FIELDS = (
    *("reviews", "mean", "threshold_rank", "score", "rank", "gain"),
    *("shared_threshold_rank", "shared_rank"),
)
SORT_KEYS = ("name", *MAIN_FIELDS)
SHORT_LIST = 10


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
    most: int = SHORT_LIST,
) -> Table:
    numbers = _numbers(comparison)
    columns = {FIELDS[field]: numbers[field] for field in fields}
    table = entity_table(study, rows, columns, key=key, title=title, most=most)
    return replace(table, wide=fields == MAIN_FIELDS, settings=settings_in_year(comparison))


def entity_table(
    study: Study,
    rows: Ints,
    columns: Mapping[Column, Floats | Ints],
    *,
    key: str,
    title: str,
    most: int = SHORT_LIST,
) -> Table:
    """The first of `rows` to show, and all of them to download."""

    def fill(rows: Ints) -> Columns:
        cells = {column: _cells(column, numbers[rows]) for column, numbers in columns.items()}
        return {name_column(study): study.names(rows), **cells}

    note = f"The first {most} of {len(rows):,}." if len(rows) > most else ""
    return Table(key, title, fill(rows[:most]), note, wide=False, in_full=lambda: fill(rows))


def sorted_rows(comparison: Comparison, sort: str) -> Ints:
    """Every ranked row by one of `SORT_KEYS`, falling if "-" comes first. Blanks go last."""
    rows = comparison.listed(comparison.bayesian)
    # The rows of a study are in order of name.
    keys = (_numbers(comparison) | {"name": np.arange(len(comparison.gains))})[sort.lstrip("-")]
    return rows[np.argsort(-keys[rows] if sort.startswith("-") else keys[rows], kind="stable")]


def _numbers(comparison: Comparison) -> dict[str, Floats]:
    plain = comparison.snapshot.plain
    threshold, bayesian = comparison.threshold, comparison.bayesian
    threshold_ranks = np.where(threshold.ranked, threshold.ranks, np.nan)
    return {
        "reviews": plain.counts,
        "mean": plain.means,
        "threshold_rank": threshold_ranks,
        "score": bayesian.scores,
        "rank": np.where(bayesian.ranked, bayesian.ranks, np.nan),
        "shared_threshold_rank": threshold_ranks,  # The Bayesian method ranks all of these too.
        "shared_rank": np.where(threshold.ranked, comparison.shared_ranks, np.nan),
        "gain": np.where(threshold.ranked, comparison.gains, np.nan),
    }


def _cells(column: Column, numbers: Floats | Ints) -> list[float | None]:
    kind = int if column.show in (whole, signed) else float
    return [None if isnan(number) else kind(number) for number in numbers.tolist()]
