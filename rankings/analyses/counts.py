"""How reviews are spread over a category's entities."""

from itertools import pairwise

import numpy as np
from django.utils.text import capfirst

from rankings.analyses.parts import Column, Figure, Section, Table
from rankings.charts.bars import Bar, bar_chart
from rankings.charts.chart import Axis, Pen
from rankings.queries.analysis.study import Study
from rankings.scoring.comparison import Comparison
from rankings.scoring.methods import count_percentile
from rankings.wording.phrases import counted, exact, percent, whole

_EDGES = (1, 2, 5, 10, 20, 50, 100, 500, np.inf)
_PERCENTILES = (10, 25, 50, 75, 90, 95, 99, 100)


def counts_section(study: Study, live: Comparison) -> Section:
    plain, prior_weight = live.snapshot.plain, live.values.rules.prior_weight
    counts, plural = plain.counts[plain.reviewed], study.category.plural
    sizes = {
        _band(low, high): int(((low <= counts) & (counts < high)).sum())
        for low, high in pairwise(_EDGES)
        if low <= counts.max()
    }
    bars = [Bar(f"{band}: {size:,}", size, Pen("", "blue")) for band, size in sizes.items()]
    figure = Figure(
        f"The median {study.category.singular} has"
        f" {counted(count_percentile(plain, 50), 'review')}, and the most reviewed has"
        f" {whole(counts.max())}",
        bar_chart(bars, Axis("How many have that many reviews", from_zero=True, whole=True)),
    )
    limits = [count_percentile(plain, percentile) for percentile in _PERCENTILES]
    shares = [count / (prior_weight + count) for count in limits]
    table = Table(
        "percentiles",
        "Percentiles of the review counts",
        {
            Column("Percentile", whole): _PERCENTILES,
            Column("Reviews", lambda count: exact(round(count, 1))): limits,
            Column(f"Own share of the score at C = {exact(prior_weight)}", percent): shares,
        },
        "Percentile 75 is the count that three quarters do not exceed.",
        wide=False,
    )
    sentence = (
        f"C is the number of reviews at which a score is half its own and half m. Of the"
        f" {len(counts):,} reviewed {plural}, {percent((counts >= prior_weight).mean())} have at"
        f" least {exact(prior_weight)}."
    )
    bands = Table(
        "counts",
        "The distribution, as a table",
        {Column("Reviews"): list(sizes), Column(capfirst(plural), whole): list(sizes.values())},
        folded=True,
    )
    return Section("How many reviews there are to go on", [sentence], [figure], [table, bands])


def _band(low: float, high: float) -> str:
    if high == low + 1:
        return counted(low, "review")
    return f"{low} reviews or more" if high == np.inf else f"{low} to {high - 1} reviews"
