from rankings.charts.trend import plot_trend


def test_the_best_rank_is_at_the_top_and_a_missing_year_leaves_a_gap():
    trend = plot_trend({2020: 11, 2021: 6, 2024: 1}, top=1, bottom=11)
    assert [(point.x, point.y) for point in trend.points] == [
        ("0.0%", "100.0%"),
        ("25.0%", "50.0%"),
        ("100.0%", "0.0%"),
    ]


def test_few_of_many_years_are_named_and_the_last_always():
    trend = plot_trend(dict.fromkeys(range(1996, 2026), 4.0), top=5, bottom=1)
    named = [point.step for point in trend.points if point.is_named]
    assert named == [2001, 2007, 2013, 2019, 2025]
