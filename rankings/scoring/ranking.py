"""The site's method from end to end: rating sums and a methodology in, a ranking out."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from rankings.scoring.interval import Prior, score_intervals
from rankings.scoring.ranks import competition_ranks
from rankings.scoring.score import average_prior_mean, threshold_scores
from rankings.scoring.stars import Floats, History, Ints, RatingSums
from rankings.scoring.variance import estimate_prior_weight


@dataclass(frozen=True)
class Rules:
    """The numbers of a methodology."""

    prior_weight: float = 10
    prior_mean: float | None = None  # None follows the category's average.
    threshold: int = 5
    half_life: float | None = None

    @property
    def for_questions(self) -> Self:
        """A question always follows its own average: a fixed m is about the rating."""
        return replace(self, prior_mean=None)


@dataclass(frozen=True)
class Ranking:
    """Every array has a row for each entity. Each is worked out when first asked for."""

    plain: RatingSums
    weighted: RatingSums  # The same as `plain` without time decay.
    rules: Rules

    @classmethod
    def of(cls, history: History, year: int, rules: Rules) -> Self:
        plain = history.sums(year)
        if rules.half_life is None:
            return cls(plain, plain, rules)
        return cls(plain, history.sums(year, half_life=rules.half_life), rules)

    @cached_property
    def prior(self) -> Prior:
        weight, fixed_mean = self.rules.prior_weight, self.rules.prior_mean
        estimate = estimate_prior_weight(self.plain)
        return Prior(
            weight=weight,
            mean=average_prior_mean(self.plain) if fixed_mean is None else fixed_mean,
            variance=estimate.within or 1,
            supported_weight=min(weight, estimate.prior_weight or weight),
        )

    @cached_property
    def scores(self) -> Floats:
        return np.where(self.plain.reviewed, self.prior.scores(self.weighted), np.nan)

    @cached_property
    def ranks(self) -> Ints:
        return competition_ranks(self.scores)

    @cached_property
    def intervals(self) -> tuple[Floats, Floats]:
        return score_intervals(self.weighted, self.prior)

    @cached_property
    def threshold_ranks(self) -> Ints:
        return competition_ranks(threshold_scores(self.plain, threshold=self.rules.threshold))
