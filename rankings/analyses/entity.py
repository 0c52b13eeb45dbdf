"""One entity's rank under both methods, over the years."""

from itertools import pairwise

from rankings.analyses.comparison_charts import year_axis
from rankings.analyses.parts import Analysis, Column, Figure, Section, Table
from rankings.analyses.settings import entity_columns, settings_over_years
from rankings.analyses.side_by_side import FIELDS
from rankings.charts.chart import Axis
from rankings.charts.lines import Line, line_chart
from rankings.models import Entity
from rankings.queries.analysis.study import Study
from rankings.scoring.comparison import Comparison, Place
from rankings.scoring.methods import Method
from rankings.wording.phrases import PENS, as_of, counted, nth, rules_in_words
from rankings.years import Calendar


def analyse_entity(study: Study, comparison: Comparison, entity: Entity) -> Analysis:
    row = study.row_of(entity)
    years = [] if row is None else [each.place(row) for each in comparison.through_the_years()]
    if not (places := [place for place in years if place.reviews]):
        return Analysis(f"{entity} has no review that counts, and so no rank by either method.")

    last, rules, calendar = places[-1], comparison.values.rules, study.calendar
    if entity.is_closed_in(comparison.snapshot.year):
        when = f"In {calendar.label(last.year)}, before leaving the ranking,"
    else:
        last = comparison.place(row or 0)
        when = as_of(last.year, calendar).capitalize()
    finding = (
        f"{when} {entity} is {nth(last.rank)} under the Bayesian method and"
        f" {nth(last.threshold_rank)} under the threshold method, with"
        f" {counted(last.reviews, 'review')} averaging {last.mean:.2f}."
    )
    fields = ("reviews", "mean", "threshold_rank", "score", "rank")
    numbers = {FIELDS[name]: [getattr(place, name) or None for place in places] for name in fields}
    table = Table(
        "years",
        "Year by year",
        {Column("Year", calendar.label): [place.year for place in places], **numbers},
        f"Every year is worked out with {rules_in_words(rules)}. An edition that was published"
        " under other values may differ.",
        wide=False,
        settings=entity_columns(entity) | settings_over_years(comparison),
    )
    if len(places) == 1:
        return Analysis(
            finding, ["One year is too few to show a change."], [Section(tables=[table])]
        )
    section = Section(figures=[_chart(places, calendar)], tables=[table])
    return Analysis(finding, _entry(places, calendar), [section])


def _entry(places: list[Place], calendar: Calendar) -> list[str]:
    return [
        f"In {calendar.label(after.year)} the reviews reached the threshold: from unranked to"
        f" {nth(after.threshold_rank)} in one step. The Bayesian rank was {nth(before.rank)}"
        f" the year before, and {nth(after.rank)} that year."
        for before, after in pairwise(places)
        if after.threshold_rank and not before.threshold_rank
    ]


def _chart(places: list[Place], calendar: Calendar) -> Figure:
    years = [place.year for place in places]
    ranks = [place.rank for place in places]
    old = [place.threshold_rank or None for place in places]
    title = f"The Bayesian rank has been {_span(ranks)}; "
    if known := [rank for rank in old if rank]:
        since = ", since there was one," if None in old else ""
        title += f"the threshold rank{since} {_span(known)}"
    else:
        title += "the threshold method has never given one"
    chart = line_chart(
        [Line(PENS[Method.BAYESIAN], years, ranks), Line(PENS[Method.THRESHOLD], years, old)],
        year_axis(calendar),
        Axis("Rank", log=True, reverse=True),
    )
    return Figure(title, chart, "Higher is better. A year without a point is one without a rank.")


def _span(ranks: list[int]) -> str:
    best, worst = min(ranks), max(ranks)
    return f"always {nth(best)}" if best == worst else f"between {nth(best)} and {nth(worst)}"
