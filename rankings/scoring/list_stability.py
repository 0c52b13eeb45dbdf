"""How a list differs between two methods in one year, and between two years under each."""

from dataclasses import dataclass

from rankings.scoring.agreement import correlation_of_ranks
from rankings.scoring.ranks import UNRANKED
from rankings.scoring.stars import Ints, Mask


@dataclass(frozen=True)
class ListYear:
    """One method in one year. The last three compare it with the year before, if it had ranks."""

    ranked: int
    in_top: int
    newcomers: int | None = None
    from_unranked: int | None = None
    correlation: float | None = None


def in_top(ranks: Ints, top: int) -> Mask:
    """Ties can make them more than `top`."""
    within: Mask = (ranks != UNRANKED) & (ranks <= top)
    return within


def measure_year(ranks: Ints, before: Ints | None, *, top: int) -> ListYear:
    sizes = int((ranks != UNRANKED).sum()), int(in_top(ranks, top).sum())
    if before is None or not before.any():
        return ListYear(*sizes)
    new = in_top(ranks, top) & ~in_top(before, top)
    from_unranked = int((new & (before == UNRANKED)).sum())
    return ListYear(*sizes, int(new.sum()), from_unranked, correlation_of_ranks(ranks, before))
