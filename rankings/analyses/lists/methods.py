"""A list under the threshold method and the Bayesian one, year by year."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

import numpy as np

from rankings.analyses.comparison_charts import year_axis
from rankings.analyses.lists.tables import list_table, rank_cells
from rankings.analyses.parts import Analysis, Column, Columns, Figure, Section, Table
from rankings.analyses.settings import settings_of_rules
from rankings.charts.chart import Axis, Pen
from rankings.charts.lines import Line, line_chart
from rankings.models import Category
from rankings.queries.publishing.list_inputs import Sources, Terms, load_sources
from rankings.scoring.agreement import correlation_of_ranks, default_top
from rankings.scoring.list_stability import ListYear, in_top, measure_year
from rankings.scoring.methods import Method
from rankings.scoring.ranking import Rules
from rankings.scoring.snapshot import review_years, years_to_measure
from rankings.scoring.stability import mean_of_known
from rankings.scoring.stars import Ints
from rankings.wording.phrases import PENS, counted, decimals, entities, rules_in_words, whole
from rankings.years import Calendar

_NAMES = {Method.BAYESIAN: "Bayesian", Method.THRESHOLD: "Threshold"}
_tenths, _thousandths = decimals(1), decimals(3)


@dataclass(frozen=True)
class _Tracks:
    """Each method's ranks in each year, with a row for each of `entity_ids`."""

    entity_ids: Ints
    years: list[int]
    ranks: dict[Method, list[Ints]]
    top: int
    calendar: Calendar

    @cached_property
    def measures(self) -> dict[Method, list[ListYear]]:
        return {
            method: [
                measure_year(now, before, top=self.top)
                for before, now in zip([None, *ranks], ranks, strict=False)
            ]
            for method, ranks in self.ranks.items()
        }

    def of(self, method: Method, measure: str) -> list[float | None]:
        return [getattr(each, measure) for each in self.measures[method]]

    @property
    def pairs(self) -> list[tuple[Ints, Ints]]:
        return list(zip(self.ranks[Method.BAYESIAN], self.ranks[Method.THRESHOLD], strict=True))

    @property
    def overlaps(self) -> list[int]:
        return [int((in_top(a, self.top) & in_top(b, self.top)).sum()) for a, b in self.pairs]

    def means(self, measure: str) -> list[float | None]:
        """For each method, over the years in which both have the measure."""
        years = zip(*(self.of(method, measure) for method in _NAMES), strict=True)
        shared = [year for year in years if None not in year]
        return [mean_of_known(year[index] for year in shared) for index in range(len(_NAMES))]

    def lines(self, measure: str) -> list[Line]:
        return [
            Line(replace(PENS[method], label=name), self.years, self.of(method, measure))
            for method, name in _NAMES.items()
        ]


def analyse_methods(
    category: Category, terms: Terms, rules: Rules, *, top: int | None = None
) -> Analysis:
    if not terms.uses_reviews:
        return Analysis(
            "This list has no review or question factor, so both methods give the same list.",
            ["They differ only in how they score reviews and answers, and facts alone rank it."],
        )
    sources, calendar = load_sources(category, terms), category.calendar
    if not (years := _years(sources, calendar.current_year)):
        return Analysis(
            "Nothing that this list uses has been rated yet, so both methods give the same list."
        )
    last = calendar.label(years[-1])
    ranks = {
        method: [
            sources.rank(terms, year, rules, by_threshold=method == Method.THRESHOLD).ranks_of(
                sources.entity_ids
            )
            for year in years
        ]
        for method in _NAMES
    }
    if not (ranked := int(np.count_nonzero(ranks[Method.BAYESIAN][-1]))):
        return Analysis(f"This list ranks no {category.singular} in {last}, by either method.")
    tracks = _Tracks(sources.entity_ids, list(years), ranks, top or default_top(ranked), calendar)
    finding, *details = [*_change_in_words(tracks), _last_year_in_words(tracks, category)]
    details.append(
        f"The threshold method takes the plain mean of those with at least"
        f" {counted(rules.threshold, 'rating')} as if it were a fact, and nothing for the rest."
        f" This is a what-if: every year is worked out from today's values, under the present"
        f" recipe, with {rules_in_words(rules)}."
    )
    sections = [
        Section(figures=_figures(tracks)),
        Section(f"Where the tops differ in {last}", tables=_differences(tracks, category)),
        Section("The numbers", tables=_yearly(tracks)),
    ]
    settings = settings_of_rules(rules, tracks.top)
    return Analysis(finding, details, sections, {"top": tracks.top}, settings=settings)


def _years(sources: Sources, this_year: int) -> range:
    """From the first rating to the last rating or dated value."""
    rated = [year for history in sources.histories.values() for year in review_years(history)]
    if not rated:
        return range(0)
    last = max(rated + [year for values in sources.facts.values() for year in values.years])
    return years_to_measure(range(min(rated), min(last, this_year) + 1), this_year)


def _change_in_words(tracks: _Tracks) -> list[str]:
    (new, old), (new_leaps, old_leaps) = tracks.means("newcomers"), tracks.means("from_unranked")
    if new is None or old is None:
        return []
    return [
        f"In an average year the Bayesian top {tracks.top:,} has {_tenths(new)} newcomers, and the"
        f" threshold method's has {_tenths(old)}.",
        f"A newcomer was not in the top {tracks.top:,} the year before. Under the threshold method,"
        f" {_tenths(old_leaps or 0)} of them a year come from having no rank at all; under the"
        f" Bayesian method, {_tenths(new_leaps or 0)}.",
    ]


def _last_year_in_words(tracks: _Tracks, category: Category) -> str:
    new, old = (tracks.measures[method][-1] for method in _NAMES)
    ties = " Ties make a top larger than that." if max(new.in_top, old.in_top) > tracks.top else ""
    return (
        f"In {tracks.calendar.label(tracks.years[-1])} the Bayesian method ranks"
        f" {entities(new.ranked, category)}, and the"
        f" threshold method {old.ranked:,}. Their tops of {tracks.top:,} have"
        f" {tracks.overlaps[-1]:,} in common.{ties}"
    )


def _figures(tracks: _Tracks) -> list[Figure]:
    if len(tracks.years) < 2:
        return []
    pairs = zip(*(tracks.of(method, "newcomers") for method in _NAMES), strict=True)
    both = [(a, b) for a, b in pairs if a is not None and b is not None]
    newcomers = Figure(
        f"The Bayesian top {tracks.top:,} had fewer newcomers than the threshold method's in"
        f" {sum(a < b for a, b in both) or 'none'} of {counted(len(both), 'year')}, and more in"
        f" {sum(a > b for a, b in both) or 'none'}",
        line_chart(
            tracks.lines("newcomers"),
            year_axis(tracks.calendar),
            Axis("Newcomers", from_zero=True, whole=True),
        ),
    )
    overlap = Figure(
        f"In an average year, {_tenths(fmean(tracks.overlaps))} are in both tops of {tracks.top:,}",
        line_chart(
            [Line(Pen("In both tops", "text"), tracks.years, tracks.overlaps)],
            year_axis(tracks.calendar),
            Axis("In both tops", from_zero=True, whole=True),
        ),
    )
    return [newcomers, overlap] if both else [overlap]


def _differences(tracks: _Tracks, category: Category) -> list[Table]:
    new, old = tracks.pairs[-1]
    tables = []
    for method, own, other in [(Method.BAYESIAN, new, old), (Method.THRESHOLD, old, new)]:
        rows = np.flatnonzero(in_top(own, tracks.top) & ~in_top(other, tracks.top))
        rows = rows[np.argsort(own[rows], kind="stable")]
        columns = {
            Column("Bayesian rank", whole, "unranked"): rank_cells(new[rows]),
            Column("Threshold rank", whole, "unranked"): rank_cells(old[rows]),
        }
        name = _NAMES[method]
        title = f"{name} top {tracks.top:,} only"
        key = f"{name.lower()}_only"
        tables.append(list_table(category, tracks.entity_ids[rows], columns, key=key, title=title))
    return tables


def _yearly(tracks: _Tracks) -> list[Table]:
    def both(measure: str, heading: str, show: Callable[[float], str] = whole) -> Columns:
        return {
            Column(f"{heading}: {name}", show): tracks.of(method, measure)
            for method, name in _NAMES.items()
        }

    years = {Column("Year", tracks.calendar.label): tracks.years}
    agreement: Columns = {
        **years,
        **both("ranked", "Ranked"),
        **both("in_top", f"In the top {tracks.top:,}"),
        Column("In both tops", whole): tracks.overlaps,
        Column("Rank correlation", _thousandths): [correlation_of_ranks(*p) for p in tracks.pairs],
    }
    change: Columns = {
        **years,
        **both("newcomers", "Newcomers"),
        **both("from_unranked", "From unranked"),
        **both("correlation", "Rank correlation", _thousandths),
    }
    tables = [Table("agreement", "The two methods in each year", agreement)]
    if len(tracks.years) > 1:
        tables.append(Table("change", "Each year against the one before", change))
    return tables
