"""Scatter charts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rankings.charts.chart import HEIGHT, WIDTH, Axis, Chart, Floats, Pen, Spec, colour, records

_CELL = 8  # Pixels. Points in one cell become one dot, so a chart stays light at any size.
_LABEL_LIFT = 14
_LABEL_ROOM = (24, 17)  # Pixels across and down.


@dataclass(frozen=True)
class Cloud:
    pen: Pen
    x: Floats
    y: Floats
    area: float = 26  # Of a dot that stands for one point.


@dataclass(frozen=True)
class Stop:
    """A labelled point on a path."""

    label: str
    x: float
    y: float
    pen: Pen | None = None  # Makes it stand out.


def scatter_chart(clouds: Sequence[Cloud], x: Axis, y: Axis, *, diagonal: str) -> Chart:
    """Both axes measure the same thing. A larger dot stands for more points."""
    clouds = [cloud for cloud in clouds if len(cloud.x)]
    xs = np.concatenate([cloud.x for cloud in clouds])
    ys = np.concatenate([cloud.y for cloud in clouds])
    position = {"x": x.encode("x", xs), "y": y.encode("y", ys)}
    dots = []
    for cloud in clouds:
        cells = np.column_stack(
            [_pixels(cloud.x, x, xs, WIDTH) // _CELL, _pixels(cloud.y, y, ys, HEIGHT) // _CELL]
        )
        _, cell, counts = np.unique(cells @ [HEIGHT, 1], return_inverse=True, return_counts=True)
        dots += records(
            x=np.bincount(cell, cloud.x) / counts,
            y=np.bincount(cell, cloud.y) / counts,
            area=(cloud.area + 16 * np.log(counts)).round(),
            ink=[cloud.pen.colour] * len(counts),
        )
    (x_low, x_high), (y_low, y_high) = x.extent(xs), y.extent(ys)
    ends = [max(x_low, y_low), min(x_high, y_high)]
    guide = Pen(diagonal, "muted", dash="4 4", width=1)
    layers = [
        {
            "data": {"values": records(x=ends, y=ends)},
            "mark": {"type": "line", "color": guide.colour, "strokeDash": [4, 4], "strokeWidth": 1},
        },
        _dots(dots, opacity=0.75),
    ]
    pens = [*(cloud.pen for cloud in clouds), guide]
    return Chart({"encoding": position, "layer": layers}, pens, swatch="dot")


def path_chart(stops: Sequence[Stop], x: Axis, y: Axis) -> Chart:
    """Points joined in their order. Where labels would collide, those that stand out win."""
    xs, ys = np.array([stop.x for stop in stops]), np.array([stop.y for stop in stops])
    # The lowest point is often in a crowd, but there is always room beneath it.
    lifts = np.where(np.arange(len(stops)) == ys.argmin(), -_LABEL_LIFT, _LABEL_LIFT)
    pixels = np.column_stack([_pixels(xs, x, xs, WIDTH), _pixels(ys, y, ys, HEIGHT) + lifts])
    labelled: list[int] = []
    for index in sorted(range(len(stops)), key=lambda i: (stops[i].pen is None, -stops[i].y)):
        if (np.abs(pixels[labelled] - pixels[index]) > _LABEL_ROOM).any(axis=1).all():
            labelled.append(index)
    rows = records(
        x=xs,
        y=ys,
        lift=lifts.tolist(),
        step=range(len(stops)),
        label=[stop.label if index in labelled else "" for index, stop in enumerate(stops)],
        area=[130 if stop.pen else 36 for stop in stops],
        ink=[stop.pen.colour if stop.pen else colour("muted") for stop in stops],
    )
    layers = [
        {
            "mark": {"type": "line", "color": colour("faint"), "strokeWidth": 1.5},
            "encoding": {"order": {"field": "step"}},
        },
        _dots(rows, opacity=1),
        {
            "mark": {"type": "text", "dy": {"expr": "-datum.lift"}},
            "encoding": {"text": {"field": "label"}},
        },
    ]
    position = {"x": x.encode("x", xs), "y": y.encode("y", ys)}
    for channel in position.values():
        channel["scale"] |= {"padding": 26, "nice": False}
    spec = {"data": {"values": rows}, "encoding": position, "layer": layers}
    return Chart(spec, [stop.pen for stop in stops if stop.pen], swatch="dot")


def _dots(rows: list[Spec], *, opacity: float) -> Spec:
    return {
        "data": {"values": rows},
        "mark": {"type": "circle", "opacity": opacity},
        "encoding": {
            "fill": {"field": "ink", "scale": None},
            "size": {"field": "area", "type": "quantitative", "scale": None},
        },
    }


def _pixels(numbers: Floats, axis: Axis, all_numbers: Floats, length: int) -> Floats:
    extent = np.array(axis.extent(all_numbers))
    if axis.log:
        numbers, extent = np.log(numbers), np.log(extent)
    return np.interp(numbers, extent, [0, length - 1])
