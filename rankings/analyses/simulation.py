"""The experiments of Niche's article on Bayesian averages, with any settings."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from rankings.analyses.parts import Analysis
from rankings.analyses.settings import SYMBOLS, settings_of_experiment
from rankings.analyses.simulation_curves import (
    Runs,
    curves_of,
    epsilon_band,
    plot_curves,
    three_plots,
)
from rankings.charts.chart import Axis, Pen
from rankings.queries.analysis.study import Study
from rankings.scoring.simulation import Experiment, Simulation, reviews_needed, simulate
from rankings.scoring.variance import estimate_prior_weight
from rankings.wording.phrases import counted, exact, percent

# Pairs of m and the plain mean: far apart and near, in the middle of the scale and at its ends.
_PAIRS = [(3.5, 4.0), (3.0, 4.5), (5.0, 2.5), (1.0, 5.0)]


def settings_like(study: Study) -> dict[str, float]:
    """A category's own C, m, mean and spread. Empty while its spread cannot be told."""
    snapshot, rules = study.snapshot(), study.rules()
    if (variance := estimate_prior_weight(snapshot.plain).within) is None:
        return {}
    return {
        "prior_weight": rules.prior_weight,
        "prior_mean": round(snapshot.prior_mean(rules), 2),
        "mean": round(snapshot.plain.totals.sum() / snapshot.plain.counts.sum(), 2),
        "sd": round(variance**0.5, 2),
    }


def analyse_trials(experiment: Experiment) -> Analysis:
    run = simulate(experiment)
    runs = {f"C = {exact(experiment.prior_weight)}": run}
    entry, settled = reviews_needed(run.first_entry), reviews_needed(run.settled)
    near = f"within {exact(experiment.epsilon)} of the plain mean"
    if entry is None:
        finding = f"In most trials, the score has not come {near} by review {experiment.reviews:,}."
    else:
        stay = (
            f"stays there from review {settled:,} on" if settled else "is outside again at the end"
        )
        finding = (
            f"In the median trial, the score first comes {near} after {counted(entry, 'review')},"
            f" and {stay}."
        )
    details = [
        f"In {percent(run.share_left_band)} of {counted(experiment.trials, 'trial')}, the score"
        " leaves that band again after entering it. So settling is shown beside first entry."
    ]
    plots, settings = three_plots(experiment, runs), settings_of_experiment(experiment)
    return Analysis(finding, details, plots, _data(experiment, run), settings=settings)


def analyse_sweep(experiment: Experiment, swept: str, values: Sequence[float]) -> Analysis:
    changes: list[dict[str, Any]] = [{swept: value} for value in values]
    runs = {
        f"{SYMBOLS[swept]} = {exact(change[swept])}": simulate(replace(experiment, **change))
        for change in changes
    }
    finding = (
        f"To come within {exact(experiment.epsilon)} of the plain mean, the median trial needs"
        f" {_extremes(experiment, runs, 'first_entry')}."
    )
    details = [f"To stay there for good, it needs {_extremes(experiment, runs, 'settled')}."]
    settings = settings_of_experiment(experiment, swept)
    return Analysis(finding, details, three_plots(experiment, runs), settings=settings)


def analyse_trial(experiment: Experiment) -> Analysis:
    run = simulate(replace(experiment, trials=1))
    mean, epsilon = float(run.plain_mean[-1]), experiment.epsilon
    entry, settled = reviews_needed(run.first_entry), reviews_needed(run.settled)
    course = "never enters the band"
    if entry:
        course = f"enters the band at review {entry:,}"
        if settled == entry:
            course += " and stays in it"
        else:
            ending = f"settles at review {settled:,}" if settled else "ends outside"
            course += f", leaves it again, and {ending}"
    curves = {
        Pen("Bayesian score", "blue"): run.score,
        Pen("Plain mean so far", "orange", width=1.5): run.plain_mean,
    }
    plot = plot_curves(
        curves,
        Axis("Stars"),
        f"After one review the plain mean is {run.plain_mean[0]:.2f} and the score"
        f" {run.score[0]:.2f}; at the end they are {run.distance[-1]:.3f} apart",
        key="trial",
        title="Review by review",
        note="Change the seed for another trial.",
        band=epsilon_band(mean, epsilon),
    )
    return Analysis(
        f"In this trial the score {course}. It ends at {run.score[-1]:.2f}, beside a plain mean of"
        f" {mean:.2f}.",
        [f"The band is everything within {exact(epsilon)} of the final plain mean."],
        [plot],
        settings=settings_of_experiment(experiment, "trials"),
    )


def analyse_distances(experiment: Experiment) -> Analysis:
    """With no chance in it: every rating equals the plain mean."""
    pairs = dict.fromkeys([(experiment.prior_mean, experiment.mean), *_PAIRS])
    steady = replace(experiment, sd=0, trials=1, draws="normal")
    runs = {
        f"m = {exact(m)} and mean {exact(mean)}": simulate(replace(steady, prior_mean=m, mean=mean))
        for m, mean in pairs
    }
    plot = plot_curves(
        curves_of(runs, "distance"),
        Axis("Distance, in stars", from_zero=True),
        f"Whatever the gap, it has halved after C = {counted(experiment.prior_weight, 'review')}",
        key="distance",
        title="Distance",
        note="The distance is C × |mean − m| ÷ (C + reviews). The first line uses your m and mean.",
    )
    return Analysis(
        f"The further m is from the plain mean, the longer the score takes to come within"
        f" {exact(experiment.epsilon)} of it: {_extremes(experiment, runs, 'first_entry')}.",
        ["That is why m follows the category's reviews: on the whole, that is the shortest way."],
        [plot],
        settings={"C": experiment.prior_weight},
    )


def _extremes(experiment: Experiment, runs: Runs, event: str) -> str:
    """Such as "30 reviews with C = 10, and 149 with C = 50"."""
    needed = {name: reviews_needed(getattr(run, event)) or np.inf for name, run in runs.items()}
    least, most = min(needed, key=needed.__getitem__), max(needed, key=needed.__getitem__)

    def reviews(name: str) -> str:
        if needed[name] == np.inf:
            return f"more than {counted(experiment.reviews, 'review')}"
        return counted(needed[name], "review")

    if needed[least] == needed[most]:
        return reviews(least) + (" with every value" if len(runs) > 1 else f" with {least}")
    return f"{reviews(least)} with {least}, and {reviews(most)} with {most}"


def _data(experiment: Experiment, run: Simulation) -> dict[str, Any]:
    return {
        "settings": asdict(experiment),
        "final_score": float(run.score[-1]),
        "first_entry_median": reviews_needed(run.first_entry),
        "settled_median": reviews_needed(run.settled),
        "share_left_band": run.share_left_band,
        "score": run.score.tolist(),
        "distance": run.distance.tolist(),
        "share_in_band": run.share_in_band.tolist(),
    }
