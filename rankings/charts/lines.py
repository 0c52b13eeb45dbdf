"""Line charts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rankings.charts.chart import Axis, Chart, Floats, Pen, Spec, colour, records

Numbers = Sequence[float | None] | Floats

_MOST_POINTS = 120  # Of a line. More would be closer together than the eye can tell.
_MOST_DOTS = 12


@dataclass(frozen=True)
class Line:
    pen: Pen
    x: Numbers
    y: Numbers  # None or NaN leaves a gap.

    def points(self) -> tuple[Floats, Floats]:
        x, y = np.array(self.x, dtype=float), np.array(self.y, dtype=float)
        if len(x) <= _MOST_POINTS:
            return x, y
        # Curves against a number of reviews bend most at the start.
        kept = np.unique((np.linspace(0, 1, _MOST_POINTS) ** 2 * (len(x) - 1)).round().astype(int))
        return x[kept], y[kept]


@dataclass(frozen=True)
class Band:
    label: str
    low: float
    high: float


def line_chart(lines: Sequence[Line], x: Axis, y: Axis, *, band: Band | None = None) -> Chart:
    """The first line is drawn on top."""
    points = [line.points() for line in lines]
    edges = [band.low, band.high] if band else []
    position = {
        "x": x.encode("x", np.concatenate([xs for xs, _ in points])),
        "y": y.encode("y", np.concatenate([edges, *(ys for _, ys in points)])),
    }
    rows, dots = [], []
    for depth, (line, (xs, ys)) in enumerate(zip(lines[::-1], points[::-1], strict=True)):
        drawn = [row | {"line": depth, "ink": line.pen.colour} for row in records(x=xs, y=ys)]
        rows += drawn
        if np.isfinite(ys).sum() <= _MOST_DOTS:  # Without its dot, a lone point would not show.
            dots += [row for row in drawn if row["y"] is not None]

    pens = [line.pen for line in lines]
    layers: list[Spec] = [
        {
            "data": {"values": rows},
            "mark": {"type": "line", "strokeJoin": "round"},
            "encoding": position | _strokes(pens[::-1]),
        }
    ]
    if dots:
        layers.append(
            {
                "data": {"values": dots},
                "mark": {"type": "circle", "size": 30, "opacity": 1},
                "encoding": position | {"fill": {"field": "ink", "scale": None}},
            }
        )
    if band:
        pens.append(Pen(band.label, "band", width=10))
        layers.insert(
            0,
            {
                "data": {"values": [{"y": band.low, "y2": band.high}]},
                "mark": {"type": "rect", "color": colour("band")},
                "encoding": {"y": position["y"], "y2": {"field": "y2"}},
            },
        )
    return Chart({"layer": layers}, pens)


def _strokes(pens: Sequence[Pen]) -> Spec:
    ranges = {
        "stroke": [pen.colour for pen in pens],
        "strokeWidth": [pen.width for pen in pens],
        "strokeDash": [[int(step) for step in (pen.dash or "1 0").split()] for pen in pens],
    }
    domain = list(range(len(pens)))
    return {
        channel: {
            "field": "line",
            "type": "nominal",
            "legend": None,
            "scale": {"type": "ordinal", "domain": domain, "range": styles},
        }
        for channel, styles in ranges.items()
    }
