"""Charts that set the methods against each other."""

from collections.abc import Callable

import numpy as np

from rankings.analyses.parts import Column, Figure
from rankings.charts.bars import Bar, bar_chart
from rankings.charts.chart import Axis, Chart, Pen
from rankings.charts.points import Cloud, scatter_chart
from rankings.queries.analysis.study import Study
from rankings.scoring.comparison import Comparison
from rankings.scoring.methods import Method
from rankings.wording.phrases import PENS, decimals, entities, label, listed
from rankings.years import Calendar

METHOD_NAMES = {Column("Method"): [label(method) for method in Method]}  # A table's first column.

_COUNT_BANDS = [
    (1, 5, Pen("1 to 4 reviews", "orange")),
    (5, 20, Pen("5 to 19", "gold")),
    (20, 100, Pen("20 to 99", "sky")),
    (100, np.inf, Pen("100 or more", "blue")),
]
_LIKENESS = [(0.9, "much the same"), (0.7, "a similar"), (0.3, "a loosely similar")]


def year_axis(calendar: Calendar) -> Axis:
    return Axis("Year", "d", whole=True, names=calendar.label)


def rank_against_rank(
    study: Study, comparison: Comparison, marked: tuple[str, int] | None
) -> Figure | None:
    """`marked` is the name and row of one entity to point out."""
    threshold, bayesian, top = comparison.threshold, comparison.bayesian, comparison.top
    if (correlation := comparison.rank_correlation) is None:
        return None
    old, new = threshold.top(top), bayesian.top(top)
    groups = {
        Pen(f"In neither top {top:,}", "faint"): ~old & ~new,
        Pen("Threshold's only", "orange"): old & ~new,
        Pen("Bayesian's only", "blue"): ~old & new,
        Pen("In both", "text"): old & new,
    }
    x, y, both = threshold.ranks.astype(float), bayesian.ranks.astype(float), threshold.ranked
    clouds = [Cloud(pen, x[rows & both], y[rows & both]) for pen, rows in groups.items()]
    if marked and both[row := marked[1]]:
        clouds.append(Cloud(Pen(marked[0], "purple"), x[[row]], y[[row]], area=200))
    ranks = (1, comparison.snapshot.reviewed)
    likeness = next((words for least, words in _LIKENESS if correlation >= least), "a different")
    return Figure(
        f"The {entities(int(threshold.ranked.sum()), study.category)} that both methods rank come"
        f" in {likeness} order overall: the rank correlation is {decimals(4)(correlation)}",
        scatter_chart(
            clouds,
            Axis("Threshold rank", domain=ranks, log=True, reverse=True),
            Axis("Bayesian rank", domain=ranks, log=True, reverse=True),
            diagonal="Same rank",
        ),
        "A correlation of 1 is the same order, and 0 is no relation. The best ranks are at the top"
        " right, where the axes are stretched. Dots above the line do better under the Bayesian"
        " method. A larger dot stands for several.",
    )


def mean_against_score(study: Study, comparison: Comparison) -> Figure:
    plain, scores = comparison.snapshot.plain, comparison.bayesian.scores
    bands = [
        (pen, (low <= plain.counts) & (plain.counts < high)) for low, high, pen in _COUNT_BANDS
    ]
    bands = [(pen, rows) for pen, rows in bands if rows.any()]
    pulls = [f"{np.abs(scores - plain.means)[rows].mean():.2f}" for _, rows in bands]
    counts = [pen.label.removesuffix(" reviews") for pen, _ in bands]
    title = (
        f"With {counts[0]} reviews, a score lies {pulls[0]} stars from the plain mean on average"
    )
    if len(bands) > 1:
        title += f"; with {counts[-1]}, {pulls[-1]}"
    prior_mean = comparison.snapshot.prior_mean(comparison.values.rules)
    return Figure(
        title,
        scatter_chart(
            [Cloud(pen, plain.means[rows], scores[rows]) for pen, rows in bands],
            Axis("Plain mean", domain=(1, 5)),
            Axis("Bayesian score", domain=(1, 5)),
            diagonal="Score equals mean",
        ),
        f"Every {study.category.singular} starts at m, {prior_mean:.2f}, and each review moves the"
        " score towards the plain mean. The pull works both ways: it also lifts those with a few"
        " bad reviews.",
    )


def method_bars(
    values: dict[Method, float], show: Callable[[float], str], axis: Axis
) -> tuple[str, Chart]:
    """The methods with the least value, in words, and a bar for each method from the least up."""
    order = sorted(values, key=values.__getitem__)
    bars = [Bar(f"{label(m)}: {show(values[m])}", values[m], PENS[m]) for m in order]
    return listed([m for m in order if values[m] == values[order[0]]]), bar_chart(bars, axis)
