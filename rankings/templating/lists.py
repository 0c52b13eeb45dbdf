"""A list's factors on a page."""

from collections.abc import Sequence

from rankings.models import Factor
from rankings.queries.publishing.rows import ListRow
from rankings.wording.recipes import factor_value

_FIGURES_IN_A_ROW = 4

Shown = list[tuple[int, str, Factor]]  # Each with its place in the recipe, and its label.


def heaviest(factors: Sequence[Factor], percents: Sequence[float] = ()) -> Shown:
    """Those that a row has room for, by their own percentages unless others are given."""
    percents = percents or [factor.percent for factor in factors]
    order = sorted(range(len(factors)), key=lambda index: -percents[index])
    shown = [index for index in order[:_FIGURES_IN_A_ROW] if percents[index]]
    return [(index, factors[index].label, factors[index]) for index in shown]


def figures(row: ListRow, shown: Shown) -> list[tuple[str, str]]:
    """Each factor's label, and the row's value in words."""
    values = row.inputs["value"].tolist()
    return [(label, factor_value(values[index], factor)) for index, label, factor in shown]
