"""Why a rank changed: the steps from last year's rank to this year's."""

from dataclasses import dataclass

import numpy as np

from rankings.scoring.interval import Prior
from rankings.scoring.ranking import Ranking, Rules
from rankings.scoring.ranks import UNRANKED, ranks_among
from rankings.scoring.stars import Floats, History, Ints


@dataclass(frozen=True)
class LastYear:
    rules: Rules
    prior: Prior
    scores: Floats  # A row for each of today's entities; NaN if it was not ranked.
    field: Floats  # Every score of that edition, also of entities that have gone since.


@dataclass(frozen=True)
class Moves:
    previous: Ints
    after_own_reviews: Ints
    after_all_reviews: Ints  # What remains, to this year's rank, is the change of method.


def explain_moves(history: History, year: int, last: LastYear) -> Moves:
    """The ranks that each entity passes through. A newly ranked one has none."""
    previous = ranks_among(last.scores, last.field)

    # A year's ageing is not the entity's doing, so its reviews keep last year's weights here.
    own = history.sums(year, half_life=last.rules.half_life, aged_to=year - 1)
    after_own = ranks_among(last.prior.scores(own), last.field)
    after_own -= previous < after_own  # Its own old score is no rival.

    after_all = Ranking.of(history, year, last.rules).ranks
    was_ranked = previous != UNRANKED
    return Moves(
        previous,
        np.where(was_ranked, after_own, UNRANKED),
        np.where(was_ranked, after_all, UNRANKED),
    )
