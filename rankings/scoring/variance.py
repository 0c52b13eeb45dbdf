"""How much ratings vary within entities and between them, which says what C the data support."""

from dataclasses import dataclass
from enum import Enum, auto

from rankings.scoring.stars import RatingSums

_ROUNDING_ERROR = 1e-12


class NoEstimate(Enum):
    ONE_ENTITY = auto()  # Fewer than two entities have a review.
    SINGLE_REVIEWS = auto()  # No entity has two.
    NO_DISAGREEMENT = auto()  # Each entity's ratings are all the same.
    NO_DIFFERENCE = auto()  # Entities differ no more than chance would make them.


@dataclass(frozen=True)
class Estimate:
    within: float | None  # s²
    prior_weight: float | None = None
    why_not: NoEstimate | None = None


def estimate_prior_weight(sums: RatingSums) -> Estimate:
    """C = s² / τ², from a one-way analysis of variance with groups of unequal size."""
    sums = sums[sums.reviewed]
    entities, reviews = len(sums.counts), float(sums.counts.sum())
    within = float(sums.deviations.sum()) / (reviews - entities) if reviews > entities else None
    if entities < 2:
        return Estimate(within, why_not=NoEstimate.ONE_ENTITY)
    if within is None:
        return Estimate(within, why_not=NoEstimate.SINGLE_REVIEWS)
    if within == 0:
        return Estimate(within, why_not=NoEstimate.NO_DISAGREEMENT)

    overall_mean = sums.totals.sum() / reviews
    between = (sums.counts * (sums.means - overall_mean) ** 2).sum() / (entities - 1)
    typical_count = (reviews - (sums.counts**2).sum() / reviews) / (entities - 1)
    true_variance = float((between - within) / typical_count)
    if true_variance <= _ROUNDING_ERROR:
        return Estimate(within, why_not=NoEstimate.NO_DIFFERENCE)
    return Estimate(within, prior_weight=within / true_variance)
