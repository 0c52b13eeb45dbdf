"""Inputs for the maths, written as plain lists of ratings."""

import numpy as np
from hypothesis import strategies as st

from rankings.scoring.ranking import Ranking, Rules
from rankings.scoring.stars import NEVER, History, RatingSums

ratings = st.lists(st.integers(1, 5), min_size=1, max_size=30)
categories = st.lists(ratings, min_size=1, max_size=25)


def sums_of(*entities):
    table = [[entity.count(star) for star in range(1, 6)] for entity in entities]
    return RatingSums.of(np.array(table, dtype=float).reshape(-1, 5))


def ranking_of(*entities, **rules):
    return Ranking(sums_of(*entities), sums_of(*entities), Rules(**rules))


def history_of(*entities, closed=None):
    """Each entity is a mapping of year to ratings."""
    rows = [
        [index, year, *(given.count(star) for star in range(1, 6))]
        for index, years in enumerate(entities)
        for year, given in years.items()
    ]
    table = np.array(rows).reshape(-1, 7)
    closed_since = np.array([(closed or {}).get(i, NEVER) for i in range(len(entities))])
    return History(table[:, 0], table[:, 1], table[:, 2:], closed_since)
