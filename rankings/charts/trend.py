"""Where the points of a small line chart go, in percent of its box, so that it fits any width."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

_MOST_NAMED = 5
_MOST_SPANS_NAMED = 3  # Such as 2025–26, which takes twice the room.


@dataclass(frozen=True)
class Point:
    step: int
    name: str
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


def plot_trend(
    values: Mapping[int, float],
    *,
    top: float,
    bottom: float,
    names: Mapping[int, str] | None = None,
) -> Trend:
    """Two or more steps' values, between two different ones at the top and the bottom.

    A step is a year, unless `names` says what else.
    """
    first, last = min(values), max(values)
    most = _MOST_SPANS_NAMED if names and "–" in names[last] else _MOST_NAMED
    gap = ceil((last - first + 1) / most)
    points = [
        Point(
            step,
            names[step] if names else str(step),
            value,
            x=percent(step, first, last),
            y=percent(value, top, bottom),
            is_named=(last - step) % gap == 0,
        )
        for step, value in sorted(values.items())
    ]
    return Trend(points, top, bottom)


def percent(value: float, start: float, end: float) -> str:
    """How far `value` is along the way from `start` to `end`, as an SVG length."""
    return f"{100 * abs(value - start) / abs(end - start):.1f}%"
