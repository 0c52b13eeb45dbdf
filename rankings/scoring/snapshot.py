"""A category's reviews as they count at one year's cutoff."""

from dataclasses import dataclass, field
from functools import cached_property

from rankings.scoring.ranking import Rules
from rankings.scoring.score import average_prior_mean
from rankings.scoring.stars import History, RatingSums


@dataclass(frozen=True)
class Snapshot:
    """What many methods and values need of one year, worked out once."""

    history: History
    year: int
    _decayed: dict[float, RatingSums] = field(default_factory=dict, init=False)

    @cached_property
    def plain(self) -> RatingSums:
        return self.history.sums(self.year)

    @cached_property
    def reviewed(self) -> int:
        return int(self.plain.reviewed.sum())

    @cached_property
    def last_year(self) -> "Snapshot":
        return Snapshot(self.history, self.year - 1)

    def weighted(self, half_life: float | None) -> RatingSums:
        if half_life is None:
            return self.plain
        if half_life not in self._decayed:
            self._decayed[half_life] = self.history.sums(self.year, half_life=half_life)
        return self._decayed[half_life]

    def prior_mean(self, rules: Rules) -> float:
        return self._average_mean if rules.prior_mean is None else rules.prior_mean

    @cached_property
    def _average_mean(self) -> float:
        return average_prior_mean(self.plain)


def review_years(history: History) -> range:
    """From the first review's year to the last's. Later years would only repeat that one."""
    if not len(history.year):
        return range(0)
    return range(int(history.year.min()), int(history.year.max()) + 1)


def whole_years(history: History, this_year: int) -> range:
    return years_to_measure(review_years(history), this_year)


def years_to_measure(years: range, this_year: int) -> range:
    """The years to measure change over.

    A year that has just begun would make any method look steady, so it counts only on a site
    that has no two others.
    """
    ended = range(years.start, min(years.stop, this_year))
    return ended if len(ended) >= 2 else years
