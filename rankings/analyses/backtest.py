"""The back-test of C, of T and of the half-life, as accuracy against stability."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.utils.text import capfirst

from rankings.analyses.parts import Choice, Column, Figure, Section, Table
from rankings.charts.chart import Axis, Pen
from rankings.charts.points import Stop, path_chart
from rankings.queries.analysis.study import Study
from rankings.scoring.backtest import TOLERANCE, Backtest, Candidate
from rankings.scoring.comparison import Comparison
from rankings.scoring.methods import Method
from rankings.wording.phrases import counted, decimals, exact, percent, years_in_words

_FEW_NEWCOMERS = 3  # In an average year.


@dataclass(frozen=True)
class _Sweep:
    """The values tried for one field of the methodology."""

    field: str
    name: str
    none: str  # What it is called to have no value.
    candidates: Sequence[Candidate]
    current: Candidate
    recommended: Candidate | None = None

    def value(self, candidate: Candidate) -> str:
        return self.none if candidate.parameter is None else exact(candidate.parameter)

    def pen(self, candidate: Candidate) -> Pen | None:
        if candidate == self.recommended:
            return Pen(
                "Current and recommended" if candidate == self.current else "Recommended", "blue"
            )
        if candidate == self.current:
            return Pen("Current", "orange")
        best = min(self.candidates, key=lambda each: each.rmse)
        return Pen("Most accurate", "teal") if candidate == best else None

    def choice(self, candidate: Candidate) -> Choice:
        mark = pen.label if (pen := self.pen(candidate)) else ""
        if candidate == self.current or candidate.method == Method.MEAN:
            return Choice(mark)
        return Choice(mark, urlencode({self.field: candidate.parameter or self.none}))

    def section(self, heading: str, sentences: list[str], *, finding: str, top: int) -> Section:
        table = Table(
            self.field,
            f"Each {self.name} that was tried",
            {
                Column(capfirst(self.name)): [self.value(each) for each in self.candidates],
                Column("Error", decimals(4)): [each.rmse for each in self.candidates],
                Column("Newcomers a year", decimals(1)): [c.newcomers for c in self.candidates],
                Column("Share ranked", percent): [each.share_ranked for each in self.candidates],
            },
            wide=False,
            choices=[self.choice(each) for each in self.candidates],
        )
        chart = path_chart(
            [
                Stop(self.value(each), each.newcomers or 0, each.rmse, self.pen(each))
                for each in self.candidates
                if each.method != Method.MEAN  # Its ties would stretch the axis.
            ],
            Axis(f"Newcomers to the top {top:,} in an average year"),
            Axis("Forecast error, in stars"),
        )
        note = (
            f"Each point is one {self.name}. Lower is more accurate, and further left is steadier."
        )
        return Section(heading, sentences, [Figure(finding, chart, note)], [table])


def backtest_sections(
    study: Study, live: Comparison, backtest: Backtest, *, recommended: float
) -> list[Section]:
    return [
        _prior_weights(study, live, backtest, backtest.tried(Method.BAYESIAN, recommended)),
        _thresholds(live, backtest),
        _half_lives(live, backtest),
    ]


def _prior_weights(
    study: Study, live: Comparison, backtest: Backtest, recommended: Candidate
) -> Section:
    candidates, best = backtest.of(Method.BAYESIAN), backtest.best(Method.BAYESIAN)
    current = backtest.tried(Method.BAYESIAN, live.values.rules.prior_weight)
    sweep = _Sweep("prior_weight", "C", "", candidates, current, recommended)
    years = years_in_words(backtest.years[0], backtest.years[-1], study.calendar)
    sentences = [
        f"A good score says what the next reviewer will think. So we scored every"
        f" {study.category.singular} at the end of each year, and held that score"
        f" against the ratings of the next: {counted(backtest.reviews, 'review')}"
        f" from {years}.",
        "The error is the usual size of a miss, in stars (the root mean square). Most of it is"
        " reviewers disagreeing with each other, which no method can forecast, so even small"
        " differences between methods count.",
    ]
    if (current.newcomers or 0) < _FEW_NEWCOMERS:
        sentences.append(
            f"The top {live.top:,} has few newcomers, so small differences in their number are"
            " mostly chance. A larger top N shows the trend better."
        )
    finding = f"C = {sweep.value(best)} is the most accurate"
    if best != (largest := candidates[-1]) and best.rmse:
        finding += (
            f"; C = {sweep.value(largest)} has {largest.rmse / best.rmse - 1:.1%} more error, and"
            f" {largest.newcomers or 0:.1f} newcomers a year against {best.newcomers or 0:.1f}"
        )
    return sweep.section("The back-test of C", sentences, finding=finding, top=live.top)


def _thresholds(live: Comparison, backtest: Backtest) -> Section:
    rules = live.values.rules
    candidates = backtest.of(Method.MEAN, Method.THRESHOLD)
    current = backtest.tried(Method.THRESHOLD, rules.threshold)
    sweep = _Sweep("threshold", "T", "Plain mean", candidates, current)
    best, bayesian = (
        backtest.best(Method.THRESHOLD),
        backtest.tried(Method.BAYESIAN, rules.prior_weight),
    )
    verdict = (
        "Even that is less accurate than" if best.rmse > bayesian.rmse else "That is no worse than"
    )
    sentences = [
        f"The most accurate threshold is T = {sweep.value(best)}, with an error of {best.rmse:.4f}."
        f" {verdict} the Bayesian method with C = {exact(rules.prior_weight)}, at"
        f" {bayesian.rmse:.4f}. The best C has {backtest.best(Method.BAYESIAN).rmse:.4f}.",
        "T only sets the old method, which staff keep for comparison. The public never sees it."
        " Where it gives no rank, its forecast is m.",
    ]
    finding = (
        f"T = {sweep.value(best)} is the most accurate, and ranks {percent(best.share_ranked)} of"
        " those with a review"
    )
    return sweep.section("The back-test of T", sentences, finding=finding, top=live.top)


def _half_lives(live: Comparison, backtest: Backtest) -> Section:
    current = backtest.tried(Method.DECAY, live.values.rules.half_life)
    sweep = _Sweep("half_life", "half-life", "off", backtest.of(Method.DECAY), current)
    best, off = backtest.best(Method.DECAY), backtest.tried(Method.DECAY, None)
    if off.rmse <= best.rmse * (1 + TOLERANCE):
        finding = (
            f"No half-life lowers the error by more than {TOLERANCE:.1%}, so decay can stay off"
        )
    else:
        finding = (
            f"A half-life of {counted(best.parameter or 0, 'year')} lowers the error by"
            f" {1 - best.rmse / off.rmse:.1%}, with {best.newcomers or 0:.1f} newcomers a year"
            f" against {off.newcomers or 0:.1f}"
        )
    sentence = (
        "With time decay, a review counts half after that many years. It helps where quality really"
        " changes, and it lets ranks move in a year with no new review."
    )
    return sweep.section("The back-test of time decay", [sentence], finding=finding, top=live.top)
