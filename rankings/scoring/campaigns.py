"""Campaigns: a few reviews of one entity, close in time, that move its score or its place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rankings.scoring.ranking import Ranking, Rules
from rankings.scoring.ranks import DECIMALS, ranks_among
from rankings.scoring.score import FEWEST_MEANS
from rankings.scoring.stars import NEVER, STARS, History, RatingSums

FEWEST_REVIEWS = 3
SCORE_SHIFT = 0.25
PLACE_SHIFT = 2
TOP = 10

Ratings = Sequence[tuple[int, int]]  # The year and the stars of each review.


@dataclass(frozen=True)
class Effect:
    """An entity's standing with some of its reviews, and without them.

    If it has no other review, it is compared with a score of m, and the place that m would take.
    """

    score: float
    score_without: float
    rank: int
    rank_without: int
    has_other_reviews: bool

    @property
    def moves_score(self) -> bool:
        return round(abs(self.score - self.score_without), DECIMALS) >= SCORE_SHIFT

    @property
    def is_large(self) -> bool:
        best, worst = sorted((self.rank, self.rank_without))
        return self.moves_score or (best <= TOP and worst - best >= PLACE_SHIFT)


@dataclass(frozen=True)
class Contest:
    """A category's ranking in one year, from which any entity's reviews can be left out."""

    history: History
    year: int
    rules: Rules

    def is_campaign(self, row: int, ratings: Ratings) -> bool:
        if len(ratings) < FEWEST_REVIEWS or not self._could_matter(row, ratings):
            return False
        effect = self.effect(row, ratings)
        return effect is not None and effect.is_large

    def moves_score(self, row: int, ratings: Ratings) -> bool:
        """For a question, which has no places, and which only some of the reviews may answer."""
        effect = self.effect(row, ratings) if ratings and self._could_matter(row, ratings) else None
        return effect is not None and effect.moves_score

    def effect(self, row: int, ratings: Ratings) -> Effect | None:
        """Exact, so m and every other score move too. None if the entity is not ranked."""
        ranking, part = self._ranking, self._ranking_of(ratings)
        if not ranking.plain.reviewed[row]:
            return None
        plain = _less(ranking.plain, row, part.plain)
        without = Ranking(plain, _less(ranking.weighted, row, part.weighted), self.rules)
        has_others = bool(plain.reviewed[row])
        score = without.scores[row] if has_others else without.prior.mean
        return Effect(
            score=float(ranking.scores[row]),
            score_without=float(score),
            rank=int(ranking.ranks[row]),
            rank_without=int(ranks_among(np.array([score]), without.scores)[0]),
            has_other_reviews=has_others,
        )

    def _could_matter(self, row: int, ratings: Ratings) -> bool:
        """Rules out most cases on a large site without ranking it anew, by holding m still."""
        ranking = self._ranking
        rest = _less(ranking.weighted[np.array([row])], 0, self._ranking_of(ratings).weighted)
        score = ranking.scores[row]
        without = ranking.prior.scores(rest)[0]
        return bool(
            abs(score - without) + self._drift >= SCORE_SHIFT
            or max(score, without) + 2 * self._drift >= self._lowest_top_score
        )

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking.of(self.history, self.year, self.rules)

    @cached_property
    def _drift(self) -> float:
        """The most that one entity's reviews can move m, and through it any score."""
        return float(np.ptp(STARS)) / max(int(self._ranking.plain.reviewed.sum()), FEWEST_MEANS)

    @cached_property
    def _lowest_top_score(self) -> float:
        ranking = self._ranking
        top = ranking.scores[ranking.plain.reviewed & (ranking.ranks <= TOP)]
        return float(top.min(initial=np.inf))

    def _ranking_of(self, ratings: Ratings) -> Ranking:
        """Of one entity that has only these."""
        years, stars = np.array(ratings, dtype=np.int64).T
        counts = (stars[:, np.newaxis] == STARS).astype(np.int64)
        alone = History(np.zeros_like(years), years, counts, np.array([NEVER]))
        return Ranking.of(alone, self.year, self.rules)


def _less(sums: RatingSums, row: int, part: RatingSums) -> RatingSums:
    columns = sums.counts.copy(), sums.totals.copy(), sums.squares.copy()
    for column, taken in zip(columns, (part.counts, part.totals, part.squares), strict=True):
        column[row] = max(column[row] - taken[0], 0)
    return RatingSums(*columns)
