"""From scores to ranks, and to the order in which they are listed."""

import numpy as np

from rankings.scoring.stars import Floats, Ints

UNRANKED = 0
DECIMALS = 9  # Scores that differ only by floating-point error are a tie.


def ranks_among(scores: Floats, field: Floats) -> Ints:
    """One more than the number of scores in `field` that beat each of `scores`."""
    ladder = np.sort(-field[~np.isnan(field)].round(DECIMALS))
    ranks = np.searchsorted(ladder, -scores.round(DECIMALS)) + 1
    return np.where(np.isnan(scores), UNRANKED, ranks)


def competition_ranks(scores: Floats) -> Ints:
    """1, 2, 2, 4, from the highest score down."""
    rows = np.flatnonzero(~np.isnan(scores))
    rounded = -scores[rows].round(DECIMALS)
    order = np.argsort(rounded)
    ladder, places = rounded[order], np.arange(1, len(rows) + 1)
    places[1:] *= ladder[1:] != ladder[:-1]  # A tie takes the place of the one before.
    ranks = np.full(len(scores), UNRANKED)
    ranks[rows[order]] = np.maximum.accumulate(places)
    return ranks


def listing_order(ranks: Ints, counts: Floats) -> Ints:
    """The ranked rows: by rank, then by more reviews, then in the order given."""
    order = np.lexsort((-counts, ranks))
    return order.compress(ranks[order] != UNRANKED)
