"""How much each method's ranking changes from year to year."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from rankings.scoring.agreement import count_newcomers, rank_correlation
from rankings.scoring.methods import Method, Outcome, Values, apply_method
from rankings.scoring.snapshot import Snapshot
from rankings.scoring.stars import History


@dataclass(frozen=True)
class MethodYear:
    """One method in one year. The last three compare it with the year before, if there is one."""

    year: int
    share_ranked: float
    in_top: int
    prior_weight: float | None
    newcomers: int | None = None
    from_unranked: int | None = None
    correlation: float | None = None


def track_stability(
    history: History, years: range, values: Values, *, top: int
) -> dict[Method, list[MethodYear]]:
    tracks: dict[Method, list[MethodYear]] = {method: [] for method in Method}
    before: dict[Method, Outcome] = {}
    for year in years:
        snapshot = Snapshot(history, year)
        now = {method: apply_method(method, snapshot, values) for method in Method}
        if snapshot.reviewed:
            for method, outcome in now.items():
                tracks[method].append(_measure(outcome, before.get(method), top))
        before = now
    return tracks


def mean_of_known(numbers: Iterable[float | None]) -> float | None:
    known = [number for number in numbers if number is not None]
    return fmean(known) if known else None


def _measure(now: Outcome, before: Outcome | None, top: int) -> MethodYear:
    newcomers = count_newcomers(now, before, top=top) if before else None
    return MethodYear(
        year=now.snapshot.year,
        share_ranked=int(now.ranked.sum()) / now.snapshot.reviewed,
        in_top=int(now.top(top).sum()),
        prior_weight=now.prior_weight,
        newcomers=newcomers.count if newcomers else None,
        from_unranked=newcomers.from_unranked if newcomers else None,
        correlation=rank_correlation(now, before) if before else None,
    )
