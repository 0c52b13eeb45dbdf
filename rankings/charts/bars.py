"""Bar charts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rankings.charts.chart import Axis, Chart, Pen, records

_ROW = 36  # Pixels.


@dataclass(frozen=True)
class Bar:
    label: str
    length: float  # Infinity draws nothing, and leaves it to the label.
    pen: Pen


def bar_chart(bars: Sequence[Bar], axis: Axis) -> Chart:
    """Bars across the page, each under its label, which leaves it the whole width."""
    lengths = np.nan_to_num([float(bar.length) for bar in bars], posinf=0)
    rows = records(
        x=lengths,
        row=range(len(bars)),
        label=[bar.label for bar in bars],
        ink=[bar.pen.colour for bar in bars],
    )
    layers = [
        {
            "mark": {"type": "bar", "height": 11, "yOffset": 8, "cornerRadiusEnd": 3},
            "encoding": {"x": axis.encode("x", lengths), "fill": {"field": "ink", "scale": None}},
        },
        {
            "mark": {"type": "text", "align": "left", "x": 2, "dy": -7},
            "encoding": {"text": {"field": "label"}},
        },
    ]
    return Chart(
        {
            "height": _ROW * len(bars),
            "width": 428,
            "padding": {"left": 10, "right": 24, "top": 6, "bottom": 50},
            "data": {"values": rows},
            "encoding": {"y": {"field": "row", "type": "ordinal", "axis": None}},
            "layer": layers,
        }
    )
