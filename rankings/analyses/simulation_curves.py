"""Simulated curves, as charts and tables."""

from collections.abc import Callable

import numpy as np

from rankings.analyses.parts import Column, Figure, Section, Table
from rankings.charts.chart import Axis, Pen
from rankings.charts.lines import Band, Line, line_chart
from rankings.scoring.simulation import Experiment, Simulation, reviews_needed
from rankings.scoring.stars import Floats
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
REVIEWS_AXIS = Axis("Reviews", from_zero=True, whole=True)

Runs = dict[str, Simulation]  # By the name of each in a legend.


def three_plots(experiment: Experiment, runs: Runs) -> list[Section]:
    early = min(50, experiment.reviews)

    def span(measure: str, show: Callable[[float], str]) -> str:
        numbers = [curve[early - 1] for curve in curves_of(runs, measure).values()]
        low, high = show(min(numbers)), show(max(numbers))
        return low if low == high else f"{low} to {high}"

    def plot(measure: str, name: str, finding: str, y: Axis, band: Band | None = None) -> Section:
        chart = line_chart(curve_lines(experiment, runs, measure), REVIEWS_AXIS, y, band=band)
        table = curves_table(measure, f"{name}, by number of reviews", curves_of(runs, measure))
        return Section(figures=[Figure(finding, chart)], tables=[table])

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
    events = [
        "First entry: earliest 5%",
        "First entry: median",
        "First entry: 95%",
        "Settled: median",
    ]
    return Table(
        "summary",
        "Reviews until the score is in the band",
        [
            Column("Setting"),
            Column("Final score", decimals(3)),
            *(Column(event, whole, "never") for event in events),
            Column("Trials that leave again", percent),
        ],
        [
            [
                name,
                float(run.score[-1]),
                *(reviews_needed(run.first_entry, share) for share in (0.05, 0.5, 0.95)),
                reviews_needed(run.settled),
                run.share_left_band,
            ]
            for name, run in runs.items()
        ],
        "First entry is the first review after which the score is in the band. Settled is the first"
        " after which it never leaves. “Never” means not within these reviews.",
    )


def curves_table(key: str, title: str, curves: dict[str, Floats]) -> Table:
    numbers = np.column_stack(list(curves.values()))
    shown = [*(n for n in _MILESTONES if n < len(numbers)), len(numbers)]
    return Table(
        key,
        title,
        [Column("Reviews", whole), *(Column(name, decimals(3)) for name in curves)],
        [[n, *numbers[n - 1].tolist()] for n in shown],
        note="A selection of the rows.",
        wide=False,
        all_rows=([n, *row.tolist()] for n, row in enumerate(numbers, 1)),
    )


def curves_of(runs: Runs, measure: str) -> dict[str, Floats]:
    return {name: getattr(run, measure) for name, run in runs.items()}


def curve_lines(experiment: Experiment, runs: Runs, measure: str) -> list[Line]:
    return [
        Line(Pen(name, ink, dash, 2), experiment.counts, curve)
        for (name, curve), (ink, dash) in zip(
            curves_of(runs, measure).items(), _STYLES, strict=False
        )
    ]


def epsilon_band(mean: float, epsilon: float) -> Band:
    return Band(f"The band: final plain mean ± {exact(epsilon)}", mean - epsilon, mean + epsilon)
