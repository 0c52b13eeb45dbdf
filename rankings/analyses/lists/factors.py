"""How much each factor of a recipe really counts, and who lacks it."""

import numpy as np
from django.utils.text import Truncator

from rankings.analyses.lists.tables import list_table
from rankings.analyses.lists.trial import Trial
from rankings.analyses.parts import Column, Figure, Section, Table
from rankings.charts.bars import Bar, bar_chart
from rankings.charts.chart import Axis, Pen
from rankings.scoring.agreement import correlation_of_ranks
from rankings.scoring.ranks import competition_ranks
from rankings.wording.phrases import agree, decimals, exact, percent, whole

_LONGEST_LABEL = 36  # That fits above a bar.
_hundredths = decimals(2)


def factor_sections(trial: Trial) -> list[Section]:
    return [_influence(trial), _gaps(trial)]


def _influence(trial: Trial) -> Section:
    factors, inputs, ranks = trial.terms.factors, trial.result.inputs, trial.result.ranking.ranks
    known = ~np.isnan(inputs["value"])
    points = np.where(known, inputs["points"], np.nan)
    follows = [correlation_of_ranks(competition_ranks(each), ranks) for each in points.T]
    table = Table(
        "factors",
        "Each factor",
        {
            Column("Factor"): [factor.label for factor in factors],
            Column("Percent", exact): trial.terms.percents,
            Column("Follows the score", _hundredths): follows,
            Column("Ranked that have it", whole): known.sum(axis=0).tolist(),
            Column("Share", percent): known.mean(axis=0).tolist(),
        },
        wide=False,
    )
    sentence = (
        "A percentage is what you ask for, and not always what you get. Factors that rise together"
        " strengthen each other, one that runs against the rest can be cancelled out, and a score"
        " from few reviews hardly differs from typical."
    )
    measured = [
        (r, factor.label) for r, factor in zip(follows, factors, strict=True) if r is not None
    ]
    figures = [_bars(sorted(measured, reverse=True))] if len(measured) > 1 else []
    return Section("How much each factor counts", [sentence], figures, [table])


def _bars(measured: list[tuple[float, str]]) -> Figure:
    bars = [
        Bar(
            f"{Truncator(label).chars(_LONGEST_LABEL)}: {_hundredths(r)}",
            max(r, 0),
            Pen("", "blue"),
        )
        for r, label in measured
    ]
    (most, strongest), (least, weakest) = measured[0], measured[-1]
    title = f"{strongest} follows the score most closely, and {weakest} least"
    if _hundredths(most) == _hundredths(least):
        title = "The factors follow the score equally closely"
    return Figure(
        title,
        bar_chart(bars, Axis("Rank correlation with the score", ".1f", domain=(0, 1))),
        "At 1, the factor alone would give the same order, and at 0 it says nothing of the order."
        " Below 0, those who do well on it tend to rank low.",
    )


def _gaps(trial: Trial) -> Section:
    result, title = trial.result, "Who in the top lacks a factor"
    missing = np.isnan(result.inputs["value"])
    rows = np.flatnonzero((result.ranking.ranks <= trial.top) & missing.any(axis=1))
    if not len(rows):
        return Section(title, [f"Everyone in the top {trial.top:,} has every factor."])
    labels = np.array([factor.label for factor in trial.terms.factors])
    sentence = (
        f"{len(rows):,} of the top {trial.top:,} {agree(len(rows), 'lacks', 'lack')} a factor. A"
        " missing value counts as typical, which flatters those whose real one is worse. A"
        " condition on that fact would shut them out."
    )
    columns = {
        Column("Lacks"): [", ".join(labels[each]) for each in missing[rows]],
        Column("Rank", whole): result.ranking.ranks[rows].tolist(),
    }
    table = list_table(
        trial.category,
        result.entity_ids[rows],
        columns,
        key="lacking",
        title=f"In the top {trial.top:,} without a value",
        wide=True,
    )
    return Section(title, [sentence], tables=[table])
