"""The threshold method against the Bayesian one: what differs, in words and in figures."""

from dataclasses import replace
from typing import Any

import numpy as np

from rankings.analyses.comparison_charts import METHOD_NAMES, mean_against_score, rank_against_rank
from rankings.analyses.movers import describe_leap, leaps_section, movers_section, tops_section
from rankings.analyses.parts import Analysis, Column, Section, Table
from rankings.analyses.settings import settings_in_year, settings_of_other_methods
from rankings.queries.analysis.study import Study
from rankings.scoring.agreement import default_top
from rankings.scoring.comparison import Comparison
from rankings.scoring.methods import Method, Outcome, Values, apply_method
from rankings.wording.phrases import (
    agree,
    as_of,
    counted,
    entities,
    obstacle,
    others_in_words,
    rules_in_words,
    whole,
)
from rankings.years import Calendar

_MOST_LEAPS = 8


def compare(
    study: Study,
    *,
    year: int | None = None,
    top: int | None = None,
    percentile: float = Values.percentile,
    half_life: float | None = None,
    **rules: Any,
) -> Comparison:
    """`rules` are values to try in place of that year's own. Without a year it is live.

    `percentile` and `half_life` are those of the percentile and the decay methods.
    """
    snapshot, own = study.snapshot(year), study.rules(year)
    half_life = half_life or own.half_life or Values.half_life
    values = Values(replace(own, **rules), percentile, half_life)
    return Comparison(snapshot, values, top or default_top(snapshot.reviewed))


def comparison_data(comparison: Comparison) -> dict[str, Any]:
    """The figures alone. Newcomers are None in the first year, which has no year before."""
    snapshot, rules = comparison.snapshot, comparison.values.rules
    methods = {}
    for method in Method:
        outcome = apply_method(method, snapshot, comparison.values)
        newcomers = comparison.newcomers(outcome, method)
        methods[method.value] = {
            "ranked": int(outcome.ranked.sum()),
            "in_top": int(outcome.top(comparison.top).sum()),
            "top_newcomers": newcomers and newcomers.count,
            "top_newcomers_from_unranked": newcomers and newcomers.from_unranked,
        }
    return {
        "year": snapshot.year,
        "prior_weight": rules.prior_weight,
        "prior_mean": snapshot.prior_mean(rules),
        "threshold": rules.threshold,
        "half_life": rules.half_life,
        "top": comparison.top,
        "reviewed": snapshot.reviewed,
        "top_overlap": comparison.top_overlap,
        "rank_correlation": comparison.rank_correlation,
        "methods": methods,
    }


def analyse_comparison(study: Study, comparison: Comparison) -> Analysis:
    data, snapshot = comparison_data(comparison), comparison.snapshot
    if reason := obstacle(study.category, snapshot):
        return Analysis(reason, data=data)

    leap_count, leaps = comparison.leaps(_MOST_LEAPS)
    example = study.names([leaps[0].row])[0] if leaps else None
    details = [
        _evidence(study, comparison),
        describe_leap(example, leaps[0], study.calendar) if example else "",
        _ties(study, comparison),
    ]
    marked = (str(example), leaps[0].row) if leaps else None
    figures = [rank_against_rank(study, comparison, marked), mean_against_score(study, comparison)]
    sections = [
        Section(figures=[figure for figure in figures if figure]),
        tops_section(study, comparison),
        leaps_section(study, comparison, leap_count, leaps),
        movers_section(study, comparison),
        Section(
            "All seven methods",
            [
                f"Worked out from the {counted(snapshot.plain.counts.sum(), 'review')} that count"
                f" {as_of(snapshot.year, study.calendar)}, with"
                f" {rules_in_words(comparison.values.rules, snapshot)}."
                f" {others_in_words(comparison.values)}"
            ],
            tables=[_methods_table(comparison, data, study.calendar)],
        ),
    ]
    return Analysis(
        _finding(study, comparison), list(filter(None, details)), sections, data, example
    )


def _finding(study: Study, comparison: Comparison) -> str:
    category, reviewed = study.category, comparison.snapshot.reviewed
    ranked = int(comparison.threshold.ranked.sum())
    enough = counted(comparison.values.rules.threshold, "review")
    bayesian = f"The Bayesian method ranks all {reviewed:,} reviewed {category.plural}"
    if not ranked:
        return f"{bayesian}. The threshold method ranks none, because none has {enough}."
    overlap = (
        f"Their lists of the top {comparison.top:,} have"
        f" {entities(comparison.top_overlap, category)} in common."
    )
    if ranked == reviewed:
        return f"Both methods rank all {reviewed:,} reviewed {category.plural}. {overlap}"
    left_out = reviewed - ranked
    return (
        f"{bayesian}. The threshold method leaves out the {left_out:,} that"
        f" {agree(left_out, 'has', 'have')} fewer than {enough}. {overlap}"
    )


def _evidence(study: Study, comparison: Comparison) -> str:
    if not comparison.threshold.ranked.any():
        return ""

    def median_count(outcome: Outcome) -> float:
        return float(np.median(comparison.snapshot.plain.counts[outcome.top(comparison.top)]))

    return (
        f"The median {study.category.singular} in the top {comparison.top:,} has"
        f" {counted(median_count(comparison.bayesian), 'review')} under the Bayesian"
        f" method, and {median_count(comparison.threshold):,g} under the threshold method."
    )


def _ties(study: Study, comparison: Comparison) -> str:
    outcomes = {"threshold": comparison.threshold, "Bayesian": comparison.bayesian}
    sizes = {name: int(outcome.top(comparison.top).sum()) for name, outcome in outcomes.items()}
    return " ".join(
        f"Ties swell the {name} method's top {comparison.top:,} to"
        f" {entities(size, study.category)}."
        for name, size in sizes.items()
        if size > comparison.top
    )


def _methods_table(comparison: Comparison, data: dict[str, Any], calendar: Calendar) -> Table:
    top, last_year = f"{comparison.top:,}", comparison.snapshot.last_year
    headings = {
        "ranked": "Ranked",
        "in_top": f"In the top {top}, with ties",
        "top_newcomers": "Newcomers to it",
        "top_newcomers_from_unranked": "Of them, from unranked",
    }
    columns = {
        Column(heading, whole): [data["methods"][method][name] for method in Method]
        for name, heading in headings.items()
    }
    note = f"A newcomer was not in that method's top {top} {as_of(last_year.year, calendar)}."
    if comparison.snapshot.year == calendar.current_year:
        note += " This year has not ended, so more may come."
    if not last_year.reviewed:
        note = "Newcomers cannot be counted yet, because there is no earlier year of reviews."
    return Table(
        "methods",
        "How many each method ranks, and how many are new at the top",
        METHOD_NAMES | columns,
        note,
        settings=settings_in_year(comparison) | settings_of_other_methods(comparison),
    )
