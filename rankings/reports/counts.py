"""How reviews are spread over a category's entities."""

from itertools import pairwise

import numpy as np

from rankings.charts.bars import Bar, bar_chart
from rankings.charts.chart import Axis, Pen
from rankings.queries.study import Study
from rankings.reports.parts import Column, Figure, Section, Table
from rankings.reports.wording import counted, exact, percent, whole
from rankings.scoring.comparison import Comparison
from rankings.scoring.methods import count_percentile

_EDGES = (1, 2, 5, 10, 20, 50, 100, 500, np.inf)
_PERCENTILES = (10, 25, 50, 75, 90, 95, 99, 100)


def counts_section(study: Study, live: Comparison) -> Section:
    plain, prior_weight = live.snapshot.plain, live.values.rules.prior_weight
    counts, plural = plain.counts[plain.reviewed], study.category.plural
    bars = []
    for (low, high), size in zip(pairwise(_EDGES), np.histogram(counts, _EDGES)[0], strict=True):
        if low <= counts.max():
            bars.append(Bar(f"{_band(low, high)}: {size:,}", size, Pen("", "blue")))
    figure = Figure(
        f"The median {study.category.singular} has"
        f" {counted(count_percentile(plain, 50), 'review')}, and the most reviewed has"
        f" {whole(counts.max())}",
        bar_chart(bars, Axis("How many have that many reviews", from_zero=True, whole=True)),
    )
    at = [count_percentile(plain, percentile) for percentile in _PERCENTILES]
    table = Table(
        "percentiles",
        "Percentiles of the review counts",
        [
            Column("Percentile", whole),
            Column("Reviews", lambda count: exact(round(count, 1))),
            Column(f"Own share of the score at C = {exact(prior_weight)}", percent),
        ],
        [[p, n, n / (prior_weight + n)] for p, n in zip(_PERCENTILES, at, strict=True)],
        "Percentile 75 is the count that three quarters do not exceed.",
        wide=False,
    )
    sentence = (
        f"C is the number of reviews at which a score is half its own and half m. Of the"
        f" {len(counts):,} reviewed {plural}, {percent((counts >= prior_weight).mean())} have at"
        f" least {exact(prior_weight)}."
    )
    return Section("How many reviews there are to go on", [sentence], [figure], [table])


def _band(low: float, high: float) -> str:
    if high == low + 1:
        return counted(low, "review")
    return f"{whole(low)} or more" if high == np.inf else f"{whole(low)} to {whole(high - 1)}"
