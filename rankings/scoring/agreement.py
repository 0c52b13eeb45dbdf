"""How far two rankings agree: two methods in one year, or one method in two."""

from dataclasses import dataclass

import numpy as np

from rankings.scoring.methods import Outcome
from rankings.scoring.ranks import UNRANKED
from rankings.scoring.stars import Floats, Ints


@dataclass(frozen=True)
class Newcomers:
    """Those in the top N that were not in it last year."""

    count: int
    from_unranked: int


def default_top(reviewed: int) -> int:
    """A tenth of the reviewed entities, from 3 to 100."""
    return min(max(reviewed // 10, 3), 100)


def count_newcomers(now: Outcome, before: Outcome, *, top: int) -> Newcomers | None:
    """None in the first year, when there is nothing to be new to."""
    if not before.snapshot.reviewed:
        return None
    new = now.top(top) & ~before.top(top)
    return Newcomers(int(new.sum()), int((new & ~before.ranked).sum()))


def rank_correlation(one: Outcome, other: Outcome) -> float | None:
    """Spearman's, over the entities that both rank. None unless both put those in some order."""
    return correlation_of_ranks(one.ranks, other.ranks)


def correlation_of_ranks(one: Ints, other: Ints) -> float | None:
    both = (one != UNRANKED) & (other != UNRANKED)
    x, y = _centred_ranks(one[both]), _centred_ranks(other[both])
    spread = np.sqrt((x * x).sum() * (y * y).sum())
    return float((x * y).sum() / spread) if spread else None


def _centred_ranks(ranks: Ints) -> Floats:
    """Ranks among these alone, ties sharing the mean of their places, less the mean of all."""
    sharing = np.bincount(ranks)
    places: Floats = sharing.cumsum() - (sharing - 1) / 2
    return places[ranks] - (len(ranks) + 1) / 2
