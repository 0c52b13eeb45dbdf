"""What all charts share: their size, axes and colours, and the step from Vega-Lite to SVG."""

import json
import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Spec = dict[str, Any]

WIDTH, HEIGHT = 380, 230
_PADDING = {"left": 58, "right": 24, "top": 34, "bottom": 50}
_MOST_TICKS = 6
_renderer = threading.Lock()  # One JavaScript engine serves the whole process.


def colour(name: str) -> str:
    """The stylesheet holds the colours, so one drawing serves the light and the dark page."""
    return f"var(--chart-{name})"


@dataclass(frozen=True)
class Pen:
    """How one series is drawn, and what the legend calls it."""

    label: str
    ink: str
    dash: str = ""  # As SVG's stroke-dasharray.
    width: float = 2.5

    @property
    def colour(self) -> str:
        return colour(self.ink)


@dataclass(frozen=True)
class Axis:
    title: str
    format: str = ",f"  # In the notation of d3-format.
    domain: tuple[float, float] | None = None
    from_zero: bool = False
    log: bool = False
    reverse: bool = False
    whole: bool = False
    names: Callable[[int], str] | None = None  # What the ticks of whole numbers say.

    def extent(self, numbers: Floats) -> tuple[float, float]:
        if self.domain:
            return self.domain
        known = numbers[np.isfinite(numbers)]
        low, high = (float(known.min()), float(known.max())) if len(known) else (1, 1)
        low = 1 if self.log else 0 if self.from_zero else low
        return low, high if high - low > 1e-9 else low + 1

    def encode(self, channel: str, numbers: Floats) -> Spec:
        low, high = self.extent(numbers)
        scale: Spec = {"domain": [low, high], "reverse": self.reverse, "zero": False}
        axis: Spec = {"title": self.title, "format": self.format, "tickCount": _MOST_TICKS - 1}
        if self.log:
            scale |= {"type": "log", "nice": False, "padding": 10}
            axis |= {"values": _log_ticks(high), "tickCount": 100, "format": ",d"}
        elif self.whole:
            scale |= {"nice": channel == "y"}
            axis |= {"tickCount": min(_MOST_TICKS - 1, max(int(high - low), 1))}
            if self.names:
                names = {step: self.names(step) for step in range(int(low), int(high) + 1)}
                axis |= {"labelExpr": f"{json.dumps(names)}[datum.value]"}
        elif not self.domain:
            scale |= {"nice": _MOST_TICKS - 1}
        return {"field": channel, "type": "quantitative", "scale": scale, "axis": axis}


@dataclass(frozen=True)
class Chart:
    spec: Spec
    legend: Sequence[Pen] = ()  # The page draws it, so that it wraps on a narrow screen.
    swatch: str = "line"  # Or "dot".

    @property
    def svg(self) -> str:
        return _render(json.dumps(_FRAME | self.spec, allow_nan=False))


def records(**columns: Sequence[Any] | Floats) -> list[Spec]:
    """Columns as the rows that Vega-Lite reads. A number that is not finite is a gap."""
    return [
        dict(zip(columns, map(_plain, row), strict=True))
        for row in zip(*columns.values(), strict=True)
    ]


def _plain(cell: Any) -> Any:
    if isinstance(cell, float):
        return float(f"{cell:.6g}") if math.isfinite(cell) else None
    return int(cell) if isinstance(cell, np.integer) else cell


def _log_ticks(high: float) -> list[int]:
    powers = range(int(math.log10(high)) + 1)
    ladders = ([s * 10**p for p in powers for s in steps] for steps in ((1, 2, 5), (1, 3), (1,)))
    fitting = [[tick for tick in ladder if tick <= high] for ladder in ladders]
    return next((ticks for ticks in fitting if len(ticks) <= _MOST_TICKS), fitting[-1][::2])


@lru_cache(maxsize=64)
def _render(spec: str) -> str:
    import vl_convert  # It starts a JavaScript engine, which only these pages need.

    with _renderer:
        return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


_FRAME: Spec = {
    "width": WIDTH,
    "height": HEIGHT,
    "padding": _PADDING,
    "autosize": "none",
    "background": None,
    "config": {
        "aria": False,  # The page gives each chart's finding in words, and its numbers in a table.
        "view": {"stroke": None},
        "text": {"color": colour("text"), "fontSize": 12},
        "axis": {
            "domain": False,
            "ticks": False,
            "gridColor": colour("grid"),
            "labelColor": colour("muted"),
            "labelFontSize": 12,
            "labelPadding": 7,
            "labelFlush": False,
            "titleColor": colour("muted"),
            "titleFontSize": 12,
            "titleFontWeight": "normal",
        },
        "axisX": {"titleY": 34, "labelPadding": 10},
        "axisY": {"titleAngle": 0, "titleAlign": "left", "titleX": -56, "titleY": -16},
    },
}
