import re
from xml.etree import ElementTree

import numpy as np
import pytest

from rankings.charts.bars import Bar, bar_chart
from rankings.charts.chart import Axis, Pen
from rankings.charts.lines import Band, Line, line_chart
from rankings.charts.points import Cloud, Stop, path_chart, scatter_chart

PEN, X, Y = Pen("Series", "blue"), Axis("Across"), Axis("Up")


def words(chart):
    return list(ElementTree.fromstring(chart.svg).itertext())


@pytest.mark.parametrize(
    "chart",
    [
        line_chart([Line(PEN, [1, 2, 3], [4, None, 4])], X, Y, band=Band("Band", 3, 5)),
        scatter_chart([Cloud(PEN, np.ones(1), np.ones(1))], X, Y, diagonal="Same"),
        path_chart([Stop("1", 0, 0), Stop("2", 0, 0, PEN)], X, Y),
        bar_chart([Bar("Endless", np.inf, PEN), Bar("None", 0, PEN)], X),
    ],
    ids=["line", "scatter", "path", "bar"],
)
def test_flat_or_missing_numbers_give_a_labelled_drawing_that_the_policy_allows(chart):
    assert "Across" in words(chart)
    assert not re.search("NaN|Infinity|style|<script|href", chart.svg)


def test_a_scatter_of_200_000_points_stays_light():
    x = np.random.default_rng(1).uniform(1, 5, 200_000)
    chart = scatter_chart([Cloud(PEN, x, np.sqrt(x))], X, Y, diagonal="Same")
    assert len(chart.svg) < 50_000


def test_a_long_line_is_thinned_and_keeps_both_ends():
    x, y = Line(PEN, np.arange(100_000.0), np.arange(100_000.0) * 2).points()
    assert len(x) <= 120
    assert (x[0], x[-1], y[-1]) == (0, 99_999, 199_998)


def test_where_labels_would_collide_the_point_that_stands_out_keeps_its_own():
    stops = [Stop("plain", 0, 1), Stop("chosen", 0.001, 1, PEN), Stop("far", 1, 0)]
    assert {"plain", "chosen", "far"} & set(words(path_chart(stops, X, Y))) == {"chosen", "far"}
