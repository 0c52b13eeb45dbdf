"""Simulated curves, as charts and tables."""

from collections.abc import Callable

import numpy as np

from rankings.analyses.parts import Column, Columns, Figure, Section, Table
from rankings.charts.chart import Axis, Pen
from rankings.charts.lines import Band, Line, line_chart
from rankings.scoring.simulation import Experiment, Simulation, reviews_needed
from rankings.scoring.stars import Floats, Ints
from rankings.wording.phrases import counted, decimals, exact, percent, whole

_STYLES = [
    ("blue", ""),
    ("orange", "7 3"),
    ("teal", ""),
    ("purple", "2 3"),
    ("gold", ""),
    ("sky", "8 3 2 3"),
]
_MILESTONES = (1, 2, 5, 10, 20, 30, 50, 100, 200, 500, 1000, 10_000)

Runs = dict[str, Simulation]  # By the name of each in a legend.


def three_plots(experiment: Experiment, runs: Runs) -> list[Section]:
    early = min(50, experiment.reviews)

    def span(measure: str, show: Callable[[float], str]) -> str:
        numbers = [curve[early - 1] for curve in curves_of(runs, measure).values()]
        low, high = show(min(numbers)), show(max(numbers))
        return low if low == high else f"{low} to {high}"

    def plot(measure: str, name: str, finding: str, y: Axis, band: Band | None = None) -> Section:
        curves, title = curves_of(runs, measure), f"{name}, by number of reviews"
        return plot_curves(curves, y, finding, key=measure, title=title, band=band)

    after = f"After {counted(early, 'review')}"
    mean = float(np.mean([run.plain_mean[-1] for run in runs.values()]))
    return [
        plot(
            "score",
            "Score",
            f"{after}, the score averages {span('score', decimals(2))}",
            Axis("Bayesian score"),
            epsilon_band(mean, experiment.epsilon),
        ),
        plot(
            "distance",
            "Distance",
            f"{after}, it lies {span('distance', decimals(2))} stars from the final mean",
            Axis("Distance, in stars", from_zero=True),
        ),
        plot(
            "share_in_band",
            "Share of trials in the band",
            f"{after}, {span('share_in_band', percent)} of the trials are in the band",
            Axis("Share of trials in the band", ".0%", domain=(0, 1)),
        ),
        Section(tables=[_summary(runs)]),
    ]


def _summary(runs: Runs) -> Table:
    def needed(event: str, share: float) -> list[int | None]:
        return [reviews_needed(getattr(run, event), share) for run in runs.values()]

    return Table(
        "summary",
        "Reviews until the score is in the band",
        {
            Column("Setting"): list(runs),
            Column("Final score", decimals(3)): [float(run.score[-1]) for run in runs.values()],
            Column("First entry: earliest 5%", whole, "never"): needed("first_entry", 0.05),
            Column("First entry: median", whole, "never"): needed("first_entry", 0.5),
            Column("First entry: 95%", whole, "never"): needed("first_entry", 0.95),
            Column("Settled: median", whole, "never"): needed("settled", 0.5),
            Column("Trials that leave again", percent): [r.share_left_band for r in runs.values()],
        },
        "First entry is the first review after which the score is in the band. Settled is the first"
        " after which it never leaves. “Never” means not within these reviews.",
    )


def plot_curves(
    curves: dict[Pen, Floats],
    y: Axis,
    finding: str,
    *,
    key: str,
    title: str,
    note: str = "",
    band: Band | None = None,
) -> Section:
    """A chart of curves that have a number for each review, and their table."""
    reviews = max(map(len, curves.values()))
    counts = np.arange(1, reviews + 1)

    def fill(after: Ints) -> Columns:
        columns = {Column("Reviews", whole): after.tolist()}
        for pen, curve in curves.items():
            columns[Column(pen.label, decimals(3))] = curve[after - 1].tolist()
        return columns

    lines = [Line(pen, counts.astype(float), curve) for pen, curve in curves.items()]
    chart = line_chart(lines, Axis("Reviews", from_zero=True, whole=True), y, band=band)
    shown = fill(np.array([*(n for n in _MILESTONES if n < reviews), reviews]))
    table = Table(
        key, title, shown, "A selection of the rows.", wide=False, in_full=lambda: fill(counts)
    )
    return Section(figures=[Figure(finding, chart, note)], tables=[table])


def curves_of(runs: Runs, measure: str) -> dict[Pen, Floats]:
    return {
        Pen(name, ink, dash, 2): getattr(run, measure)
        for (name, run), (ink, dash) in zip(runs.items(), _STYLES, strict=False)
    }


def epsilon_band(mean: float, epsilon: float) -> Band:
    return Band(f"The band: final plain mean ± {exact(epsilon)}", mean - epsilon, mean + epsilon)
