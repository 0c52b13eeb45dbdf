"""Which C, T and half-life would have forecast each next year's reviews best."""

from dataclasses import dataclass, field, replace
from math import sqrt

import numpy as np

from rankings.scoring.agreement import count_newcomers
from rankings.scoring.methods import Method, Outcome, Values, apply_method
from rankings.scoring.ranking import Rules
from rankings.scoring.snapshot import Snapshot, review_years, whole_years
from rankings.scoring.stability import mean_of_known
from rankings.scoring.stars import History, Ints, RatingSums

PRIOR_WEIGHTS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50)
THRESHOLDS = (2, 3, 5, 10, 20, 50)
HALF_LIVES = (1, 2, 3, 5, 10)
TOLERANCE = 0.005  # An error this close to the best is as good as the best.
FEWEST_ENTITIES = 20  # With two reviews each. On fewer, chance decides which C looks best.


@dataclass(frozen=True)
class Candidate:
    """How one value of C, T or the half-life did."""

    method: Method
    parameter: float | None
    rmse: float
    share_ranked: float  # In the latest year.
    newcomers: float | None  # To the top N, in an average year.


@dataclass(frozen=True)
class Backtest:
    reviews: int  # How many were forecast.
    years: list[int]  # Whose reviews those were.
    candidates: list[Candidate]

    def of(self, *methods: Method) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.method in methods]

    def tried(self, method: Method, parameter: float | None) -> Candidate:
        return next(each for each in self.of(method) if each.parameter == parameter)

    def best(self, *methods: Method) -> Candidate:
        return min(self.of(*methods), key=lambda candidate: candidate.rmse)

    @property
    def recommended(self) -> Candidate:
        """The largest C, and so the steadiest, that forecasts as well as the best."""
        limit = self.best(Method.BAYESIAN).rmse * (1 + TOLERANCE)
        return [each for each in self.of(Method.BAYESIAN) if each.rmse <= limit][-1]


@dataclass
class _Run:
    """One candidate's totals, as the years go by."""

    method: Method
    parameter: float | None
    values: Values
    squared_error: float = 0
    share_ranked: float = 0
    newcomers: list[int] = field(default_factory=list)
    latest: Outcome | None = None

    def advance(self, snapshot: Snapshot, *, top: int, counts_as_a_year: bool) -> Outcome:
        outcome = apply_method(self.method, snapshot, self.values)
        new = self.latest and count_newcomers(outcome, self.latest, top=top)
        if new and counts_as_a_year:
            self.newcomers.append(new.count)
        self.share_ranked = int(outcome.ranked.sum()) / max(snapshot.reviewed, 1)
        self.latest = outcome
        return outcome

    def result(self, reviews: int) -> Candidate:
        rmse = sqrt(self.squared_error / reviews)
        newcomers = mean_of_known(self.newcomers)
        return Candidate(self.method, self.parameter, rmse, self.share_ranked, newcomers)


def run_backtest(history: History, rules: Rules, *, top: int, this_year: int) -> Backtest | None:
    """Vary one value of `rules` at a time. None if no entity has reviews in two years."""
    runs, whole = _runs(rules), whole_years(history, this_year)
    tested: dict[int, int] = {}
    for year in review_years(history):
        snapshot = Snapshot(history, year)
        rows, coming = _next_reviews(snapshot)
        if len(rows):
            tested[year + 1] = int(coming.counts.sum())
        means, scatter = coming.means, coming.deviations.sum()
        for run in runs:
            outcome = run.advance(snapshot, top=top, counts_as_a_year=year in whole)
            forecasts = np.where(
                outcome.ranked[rows], outcome.scores[rows], snapshot.prior_mean(rules)
            )
            # Σ(x − forecast)² = Σ(x − x̄)² + n·(x̄ − forecast)²
            run.squared_error += float(scatter + (coming.counts * (means - forecasts) ** 2).sum())
    if not (reviews := sum(tested.values())):
        return None
    return Backtest(reviews, list(tested), [run.result(reviews) for run in runs])


def _runs(rules: Rules) -> list[_Run]:
    weights = sorted({*PRIOR_WEIGHTS, rules.prior_weight})
    thresholds = sorted({*THRESHOLDS, rules.threshold})
    half_lives = sorted({*HALF_LIVES, rules.half_life or HALF_LIVES[0]})
    return [
        _Run(Method.MEAN, None, Values(rules)),
        *(_Run(Method.THRESHOLD, t, Values(replace(rules, threshold=t))) for t in thresholds),
        *(_Run(Method.BAYESIAN, c, Values(replace(rules, prior_weight=c))) for c in weights),
        *(_Run(Method.DECAY, h, Values(rules, half_life=h)) for h in half_lives),
        _Run(Method.DECAY, None, Values(rules, half_life=None)),
    ]


def _next_reviews(snapshot: Snapshot) -> tuple[Ints, RatingSums]:
    """The reviewed entities that get more reviews in the year after, and those reviews."""
    history = snapshot.history
    tallies = (history.year == snapshot.year + 1) & snapshot.plain.reviewed[history.entity]
    return history.entity[tallies], RatingSums.of(history.counts[tallies].astype(float))
