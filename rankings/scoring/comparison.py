"""The threshold method beside the Bayesian one, in one year."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from rankings.scoring.agreement import Newcomers, count_newcomers, rank_correlation
from rankings.scoring.methods import Method, Outcome, Values, apply_method
from rankings.scoring.ranks import competition_ranks, listing_order
from rankings.scoring.snapshot import Snapshot, review_years
from rankings.scoring.stars import Ints, Mask


@dataclass(frozen=True)
class Place:
    """One entity in one year, under both methods. A rank of 0 is `UNRANKED`."""

    year: int
    reviews: int
    mean: float
    threshold_rank: int
    score: float
    rank: int


@dataclass(frozen=True)
class Leap:
    """From unranked straight into the threshold method's top N."""

    row: int
    before: Place
    after: Place


@dataclass(frozen=True)
class Comparison:
    snapshot: Snapshot
    values: Values
    top: int

    @cached_property
    def threshold(self) -> Outcome:
        return apply_method(Method.THRESHOLD, self.snapshot, self.values)

    @cached_property
    def bayesian(self) -> Outcome:
        return apply_method(Method.BAYESIAN, self.snapshot, self.values)

    @cached_property
    def top_overlap(self) -> int:
        return int((self.threshold.top(self.top) & self.bayesian.top(self.top)).sum())

    @cached_property
    def rank_correlation(self) -> float | None:
        return rank_correlation(self.threshold, self.bayesian)

    @cached_property
    def shared_ranks(self) -> Ints:
        """The Bayesian ranks among only those that the threshold method ranks too."""
        return competition_ranks(np.where(self.threshold.ranked, self.bayesian.scores, np.nan))

    @cached_property
    def gains(self) -> Ints:
        """Places gained under the Bayesian method, whose longer list is not held against it."""
        return self.threshold.ranks - self.shared_ranks

    def newcomers(self, now: Outcome, method: Method) -> Newcomers | None:
        before = apply_method(method, self.snapshot.last_year, self.values)
        return count_newcomers(now, before, top=self.top)

    def listed(self, outcome: Outcome, among: Mask | None = None) -> Ints:
        """The rows that `outcome` ranks, best first."""
        rows = listing_order(outcome.ranks, self.snapshot.plain.counts)
        return rows if among is None else rows[among[rows]]

    def shut_out(self) -> Ints:
        return self.listed(self.bayesian, ~self.threshold.ranked)

    def place(self, row: int) -> Place:
        sums = self.snapshot.plain[np.array([row])]
        return Place(
            year=self.snapshot.year,
            reviews=int(sums.counts[0]),
            mean=float(sums.means[0]),
            threshold_rank=int(self.threshold.ranks[row]),
            score=float(self.bayesian.scores[row]),
            rank=int(self.bayesian.ranks[row]),
        )

    def through_the_years(self) -> Iterator["Comparison"]:
        """The same comparison in each year with reviews, up to this one."""
        history = self.snapshot.history
        for year in review_years(history):
            if year <= self.snapshot.year:
                yield Comparison(Snapshot(history, year), self.values, self.top)

    def leaps(self, most: int) -> tuple[int, list[Leap]]:
        """How many leaps there have been up to this year, and the `most` highest of them."""
        total, highest = 0, []
        for before, after in pairwise(self.through_the_years()):
            leapt = after.threshold.top(self.top) & ~before.threshold.ranked
            total += int(leapt.sum())
            for row in after.listed(after.threshold, leapt)[:most].tolist():
                highest.append(Leap(row, before.place(row), after.place(row)))
        highest.sort(
            key=lambda leap: (leap.after.threshold_rank, -leap.after.mean, -leap.after.year)
        )
        return total, highest[:most]


def biggest_gains(gains: Ints) -> Ints:
    """The rows that gain, those that gain most first."""
    rows = np.argsort(-gains, kind="stable")
    return rows[gains[rows] > 0]
