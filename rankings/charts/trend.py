"""Where the points of a small line chart go, in percent of its box, so that it fits any width."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

_MOST_YEARS_NAMED = 5


@dataclass(frozen=True)
class Point:
    year: int
    value: float
    x: str
    y: str
    is_named: bool


@dataclass(frozen=True)
class Trend:
    points: list[Point]
    top: float
    bottom: float

    @property
    def segments(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.points))


def plot_trend(values: Mapping[int, float], *, top: float, bottom: float) -> Trend:
    """Two or more years' values, between two different ones at the top and the bottom."""
    first, last = min(values), max(values)
    step = ceil((last - first + 1) / _MOST_YEARS_NAMED)
    points = [
        Point(
            year,
            value,
            x=percent(year, first, last),
            y=percent(value, top, bottom),
            is_named=(last - year) % step == 0,
        )
        for year, value in sorted(values.items())
    ]
    return Trend(points, top, bottom)


def percent(value: float, start: float, end: float) -> str:
    """How far `value` is along the way from `start` to `end`, as an SVG length."""
    return f"{100 * abs(value - start) / abs(end - start):.1f}%"
