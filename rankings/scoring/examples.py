"""Made-up entities that show what the prior does."""

from dataclasses import dataclass

import numpy as np

from rankings.scoring.interval import Prior
from rankings.scoring.stars import RatingSums

# Their star counts, from one star to five.
_STARS = np.array([[0, 0, 0, 40, 60], [0, 0, 0, 0, 4], [0, 0, 0, 0, 1]], dtype=float)


@dataclass(frozen=True)
class Example:
    reviews: int
    total: float
    mean: float
    score: float


def worked_examples(prior: Prior) -> list[Example]:
    """A hundred good reviews beside a few perfect ones, the best score first."""
    sums = RatingSums.of(_STARS)
    rows = np.column_stack([sums.counts, sums.totals, sums.means, prior.scores(sums)]).tolist()
    examples = [Example(int(reviews), *rest) for reviews, *rest in rows]
    return sorted(examples, key=lambda example: -example.score)
