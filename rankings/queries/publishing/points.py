"""What each factor adds in a list's edition, and what it would under other percentages."""

from collections.abc import Sequence
from itertools import compress, islice

import numpy as np

from rankings.caching.results import cached
from rankings.models import Edition, Factor
from rankings.models.list_standing import FACTOR_INPUTS
from rankings.queries.publishing.rows import ListRow
from rankings.scoring.lists import ListRanking
from rankings.scoring.stars import Floats

_ROWS_AT_ONCE = 5000


def reweighted(edition: Edition, factors: Sequence[Factor], percents: Sequence[float]) -> Floats:
    """Its scores by position. `factors` are its recipe's, and each has one of `percents`."""
    published = _stored(edition, factors=len(factors))
    return published.reweighted(old=[factor.percent for factor in factors], new=percents)


def idle_factors(
    edition: Edition, factors: Sequence[Factor], shown: Sequence[ListRow]
) -> list[Factor]:
    """Those that add nothing for anyone, for want of values. Mostly a page's rows rule that out."""
    if not shown:
        return []
    lacking = np.asarray(np.isnan([row.inputs["value"] for row in shown]).all(axis=0))
    if lacking.any():
        lacking &= ~_stored(edition, factors=len(factors)).points.any(axis=0)
    return list(compress(factors, lacking.tolist()))


# 20,000 rows of 8 factors take 1.3 MB.
@cached(most=8)
def _stored(edition: Edition, *, factors: int) -> ListRanking:
    points = np.zeros((edition.ranked, factors), order="F")  # They are read factor by factor.
    standings = edition.list_standings.order_by("position")
    packed = standings.values_list("packed_inputs", flat=True).iterator(_ROWS_AT_ONCE)
    for start in range(0, edition.ranked, _ROWS_AT_ONCE):
        inputs = np.frombuffer(b"".join(islice(packed, _ROWS_AT_ONCE)), dtype=FACTOR_INPUTS)
        rows = inputs["points"].reshape(-1, factors)
        points[start : start + len(rows)] = rows
    return ListRanking(points)
