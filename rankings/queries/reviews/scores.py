"""One entity's score as of now, without waiting for the live ranking."""

from dataclasses import dataclass

import numpy as np

from rankings.models import Edition, Entity
from rankings.models.tally import STAR_FIELDS
from rankings.scoring.interval import score_intervals
from rankings.scoring.stars import NEVER, History, RatingSums
from rankings.years import current_year


@dataclass(frozen=True)
class Score:
    value: float
    low: float
    high: float
    histogram: list[int]  # From one star to five.
    reviews: int
    total: int
    weighted_reviews: float
    weighted_total: float

    @property
    def mean(self) -> float:
        return self.total / self.reviews


def current_score(entity: Entity, live: Edition) -> Score | None:
    """Its own tallies under the live ranking's prior. None if it has no review."""
    table = np.array(entity.tallies.values_list("year", *STAR_FIELDS), dtype=np.int64)
    if not len(table):
        return None
    history = History(np.zeros_like(table[:, 0]), table[:, 0], table[:, 1:], np.array([NEVER]))
    year = max(current_year(), int(table[:, 0].max()))
    stars = history.stars(year)
    plain = RatingSums.of(stars)
    half_life = live.methodology.half_life
    weighted = history.sums(year, half_life=half_life) if half_life else plain
    low, high = score_intervals(weighted, live.prior)
    return Score(
        value=live.prior.scores(weighted).item(),
        low=low.item(),
        high=high.item(),
        histogram=stars[0].astype(int).tolist(),
        reviews=int(plain.counts.item()),
        total=int(plain.totals.item()),
        weighted_reviews=weighted.counts.item(),
        weighted_total=weighted.totals.item(),
    )
