"""How much each method's ranking changes from year to year."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from django.utils.text import get_text_list

from rankings.analyses.comparison_charts import METHOD_NAMES, method_bars, year_axis
from rankings.analyses.parts import Analysis, Column, Columns, Figure, Section, Table
from rankings.analyses.settings import settings_of_other_methods, settings_over_years
from rankings.caching.results import cached
from rankings.charts.chart import Axis
from rankings.charts.lines import Line, line_chart
from rankings.queries.analysis.study import Study
from rankings.queries.publishing.editions import editions_of
from rankings.scoring.comparison import Comparison
from rankings.scoring.methods import Method, Values
from rankings.scoring.snapshot import whole_years
from rankings.scoring.stability import MethodYear, mean_of_known, track_stability
from rankings.wording.phrases import (
    PENS,
    counted,
    decimals,
    exact,
    label,
    obstacle,
    others_in_words,
    percent,
    rules_in_words,
    whole,
    years_in_words,
)
from rankings.years import Calendar

_MAIN_FIRST = sorted(Method, key=lambda method: -PENS[method].width)
_tenths = decimals(1)


@dataclass(frozen=True)
class _Tracks:
    by_method: dict[Method, list[MethodYear]]
    top: str
    calendar: Calendar

    @property
    def years(self) -> list[int]:
        return [each.year for each in self.by_method[Method.BAYESIAN]]

    def of(self, method: Method, measure: str) -> list[float | None]:
        return [getattr(each, measure) for each in self.by_method[method]]

    def mean(self, method: Method, measure: str) -> float | None:
        return mean_of_known(self.of(method, measure))

    def means(self, measure: str) -> list[float | None]:
        return [self.mean(method, measure) for method in Method]

    def lines(self, methods: Iterable[Method], measure: str) -> list[Line]:
        return [Line(PENS[method], self.years, self.of(method, measure)) for method in methods]

    def columns(
        self, measure: str, show: Callable[[float], str], methods: Iterable[Method] = Method
    ) -> Columns:
        numbers = {Column(label(method), show): self.of(method, measure) for method in methods}
        return {Column("Year", self.calendar.label): self.years, **numbers}


@cached(depends_on=lambda study: study.version, shared=True)
def _track(study: Study, *, years: range, values: Values, top: int) -> _Tracks:
    return _Tracks(
        track_stability(study.history, years, values, top=top), f"{top:,}", study.calendar
    )


def analyse_stability(study: Study, live: Comparison) -> Analysis:
    if reason := obstacle(study.category, live.snapshot):
        return Analysis(reason)
    calendar = study.calendar
    years = whole_years(study.history, calendar.current_year)
    tracks = _track(study, years=years, values=live.values, top=live.top)
    if tracks.mean(Method.BAYESIAN, "newcomers") is None:
        return Analysis(
            f"All the reviews that count are from {calendar.label(years[-1])}. Stability is change"
            " from one year to the next, so it cannot be measured until there are two."
        )

    def average(method: Method, measure: str) -> str:
        return _tenths(tracks.mean(method, measure) or 0)

    finding = (
        f"In an average year the Bayesian top {tracks.top} has"
        f" {average(Method.BAYESIAN, 'newcomers')} newcomers, and the threshold method's has"
        f" {average(Method.THRESHOLD, 'newcomers')}."
    )
    editions = reversed(editions_of(study.category).published)
    published = {each.year: each.prior.weight for each in editions if each.year in years}
    details = [
        _what_if(live.values.rules.prior_weight, published, calendar),
        f"A newcomer was not in the top {tracks.top} the year before. Under the threshold method,"
        f" {average(Method.THRESHOLD, 'from_unranked')} of them a year come from having no rank at"
        f" all; under the Bayesian method, {average(Method.BAYESIAN, 'from_unranked')}.",
        "Some change is right, because new reviews bring news. What costs a ranking its readers'"
        " trust is change that comes from the method, as when one more review crosses a threshold.",
    ]
    basis = (
        f"The years are {years_in_words(years[0], years[-1], calendar)}, each worked out with"
        f" {rules_in_words(live.values.rules)}. {others_in_words(live.values)}"
    )
    sections = [
        Section(
            figures=[_averages(tracks), _newcomers(tracks), *_correlation(tracks), _share(tracks)]
        ),
        _drift(tracks, live, published),
        Section("The numbers", [basis], tables=[_summary(tracks), *_yearly(tracks)]),
    ]
    settings = settings_over_years(live) | settings_of_other_methods(live)
    return Analysis(finding, details, sections, settings=settings)


def _what_if(prior_weight: float, published: dict[int, float], calendar: Calendar) -> str:
    """`published` has the C of each year that has an edition, in order of year."""
    sentence = (
        "This is a what-if: every year is worked out again from today's reviews, with"
        f" C = {exact(prior_weight)}."
    )
    runs = []
    for weight, group in groupby(published, key=published.get):
        years = list(group)
        runs.append(f"C = {exact(weight or 0)} ({years_in_words(years[0], years[-1], calendar)})")
    if not runs:
        return f"{sentence} None of these years is published."
    return f"{sentence} The editions were published under {get_text_list([*runs], 'and')}."


def _averages(tracks: _Tracks) -> Figure:
    means = {method: tracks.mean(method, "newcomers") or 0 for method in Method}
    axis = Axis("Newcomers in an average year", from_zero=True)
    steadiest, chart = method_bars(means, _tenths, axis)
    return Figure(
        f"The steadiest top {tracks.top} comes from {steadiest}",
        chart,
        "A shorter bar is a steadier top. Steadiest is not always best: a method that ignored new"
        " reviews would have no newcomers at all.",
    )


def _newcomers(tracks: _Tracks) -> Figure:
    new, old = (tracks.of(method, "newcomers") for method in (Method.BAYESIAN, Method.THRESHOLD))
    pairs = [(a, b) for a, b in zip(new, old, strict=True) if a is not None and b is not None]
    # Ties can let thousands into the plain mean's top at once, which would flatten the rest.
    methods = [method for method in _MAIN_FIRST if method != Method.MEAN]
    return Figure(
        f"The Bayesian top {tracks.top} had fewer newcomers than the threshold method's in"
        f" {sum(a < b for a, b in pairs) or 'none'} of {counted(len(pairs), 'year')}, and more in"
        f" {sum(a > b for a, b in pairs) or 'none'}",
        line_chart(
            tracks.lines(methods, "newcomers"),
            year_axis(tracks.calendar),
            Axis("Newcomers", from_zero=True, whole=True),
        ),
        "The plain mean is only in the tables below, because ties can swell its top many times.",
    )


def _correlation(tracks: _Tracks) -> list[Figure]:
    new, old = (
        tracks.mean(method, "correlation") for method in (Method.BAYESIAN, Method.THRESHOLD)
    )
    if new is None:
        return []
    title = f"One year's Bayesian order matches the next at {decimals(3)(new)} on average"
    if old is not None:
        title += f"; the threshold method's at {decimals(3)(old)}"
    chart = line_chart(
        tracks.lines(_MAIN_FIRST, "correlation"),
        year_axis(tracks.calendar),
        Axis("Rank correlation with the year before"),
    )
    note = (
        "1 means that the order did not change. Only those ranked in both years count, which"
        " flatters a threshold: it is judged on the well reviewed alone, and not on its leaps."
    )
    return [Figure(title, chart, note)]


def _share(tracks: _Tracks) -> Figure:
    everyone, some = tracks.lines([Method.BAYESIAN, Method.THRESHOLD], "share_ranked")
    lines = [
        replace(everyone, pen=replace(everyone.pen, label="The other five methods")),
        replace(some, pen=replace(some.pen, label="Threshold and listed average")),
    ]
    latest = tracks.by_method[Method.THRESHOLD][-1]
    return Figure(
        f"In {tracks.calendar.label(latest.year)} the threshold ranks"
        f" {percent(latest.share_ranked)} of those with a"
        " review; the Bayesian method always ranks all",
        line_chart(lines, year_axis(tracks.calendar), Axis("Share ranked", ".0%", domain=(0, 1))),
    )


def _drift(tracks: _Tracks, live: Comparison, published: dict[int, float]) -> Section:
    methods = [Method.BAYESIAN, Method.PERCENTILE]
    drifting = [weight or 0 for weight in tracks.of(Method.PERCENTILE, "prior_weight")]
    low, high = (exact(round(pick(drifting), 2)) for pick in (min, max))
    course = f"stayed at {low}" if low == high else f"ranged from {low} to {high}"
    figure = Figure(
        f"A percentile C would have {course}; a frozen C would have stayed at"
        f" {exact(live.values.rules.prior_weight)}",
        line_chart(
            tracks.lines(methods, "prior_weight"),
            year_axis(tracks.calendar),
            Axis("C", from_zero=True),
        ),
    )
    sentence = (
        f"One could set C anew each year, at percentile {exact(live.values.percentile)} of the"
        " review counts. Niche did so, and gave it up: when C moves, a score moves without a"
        " single new review, and one year can no longer be compared with the next."
    )
    columns = {
        **tracks.columns("prior_weight", lambda weight: exact(round(weight, 2)), methods),
        Column("Published under", exact): [published.get(year) for year in tracks.years],
    }
    table = Table("prior_weight", "C, by year", columns, wide=False)
    return Section("Why C is frozen", [sentence], [figure], [table])


def _summary(tracks: _Tracks) -> Table:
    last = tracks.calendar.label(tracks.years[-1])
    latest = [years[-1] for years in tracks.by_method.values()]
    columns: Columns = {
        **METHOD_NAMES,
        Column(f"Share ranked in {last}", percent): [each.share_ranked for each in latest],
        Column(f"In the top {tracks.top} in {last}, with ties", whole): [m.in_top for m in latest],
        Column("Newcomers a year", _tenths): tracks.means("newcomers"),
        Column("Of them, from unranked", _tenths): tracks.means("from_unranked"),
        Column("Year-to-year rank correlation", decimals(3)): tracks.means("correlation"),
    }
    return Table("methods", "All seven methods", columns)


def _yearly(tracks: _Tracks) -> list[Table]:
    return [
        Table(measure, title, tracks.columns(measure, show), folded=True)
        for measure, title, show in [
            ("newcomers", f"Newcomers to the top {tracks.top}, by year", whole),
            ("from_unranked", "Newcomers from unranked, by year", whole),
            ("correlation", "Rank correlation with the year before", decimals(3)),
            ("share_ranked", "Share ranked, by year", percent),
        ]
    ]
