"""The methodology page, as a reader who wants to check the site uses it."""

import csv
import re
from html import unescape
from math import sqrt

import pytest
from scipy import stats

from rankings.services.publishing.editions import publish_years
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import cancel_methodology, set_methodology
from tests.clock import current_year
from tests.factories import add_reviews, make_entity
from tests.views.public.reading import read

PAGE = "/rankings/colleges/methodology/"


@pytest.fixture
def faded(client, colleges):
    """The download of 2022, whose half-life of 2 years no longer applies."""
    set_methodology(category=colleges, reason="Fresher.", half_life=2, prior_weight=6.5)
    add_reviews(make_entity(colleges, "Ash", ratings=[5, 5, 4]), [3, 5], year=2021)
    add_reviews(make_entity(colleges, "Birch", ratings=[1, 2, 1]), [2], year=2022)
    publish_years(category=colleges, years=[2021, 2022])
    set_methodology(category=colleges, reason="Simpler.", half_life=None, prior_weight=10)
    refresh_live(colleges)
    text = client.get("/rankings/colleges/2022/download.csv").getvalue().decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


def follow(steps, row, **given):
    """Work through lines such as "k = C + n", starting from a row's numbers."""
    known = {name: float(cell) for name, cell in row.items() if cell and "entity" not in name}
    known |= {"sqrt": sqrt, "t": stats.t.ppf, **given}
    exec(unescape(steps).replace("^", "**"), known)
    return known


def test_every_column_of_the_download_is_explained(client, faded):
    table = client.get(PAGE).text.partition('id="download"')[2].partition("</dl>")[0]
    assert set(re.findall("<code>(.*?)</code>", table)) == set(faded[0])


def test_the_pages_steps_give_a_past_years_scores_and_intervals(client, faded):
    section = client.get(PAGE).text.partition('id="download"')[2]
    steps, weight = re.findall("<pre>(.*?)</pre>", section, re.DOTALL)
    for row in faded:
        results = {name: float(row.pop(name)) for name in ("score", "low", "high")}
        found = follow(steps, row)
        assert {name: found[name] for name in results} == pytest.approx(results, abs=1e-8)

    weight = weight.replace("the review’s year", "written")
    weights = [follow(weight, faded[0], written=year)["weight"] for year in (2020, 2021)]
    assert float(faded[0]["weighted_total"]) == pytest.approx(14 * weights[0] + 8 * weights[1])
    assert re.search(
        r"2022 Back-filled C = 6.5 \S+ = \S+ half-life in years: 2", read(client, PAGE)
    )


def test_each_version_says_what_has_become_of_it(client, colleges):
    soon = current_year() + 1
    for year, weight in [(None, 2), (2021, 3), (soon, 4), (soon + 1, 5)]:
        last = set_methodology(category=colleges, reason="R.", from_year=year, prior_weight=weight)
    cancel_methodology(methodology=last, reason="A slip.")
    page = read(client, PAGE)
    late = "Set during or after a year it applies to"
    for heading in [
        "From the start Replaced: applies to no year C = 10",
        f"From the start Ended with 2020 {late} C = 2",
        f"From 2021 In force {late} C = 3",
        f"From {soon} Scheduled C = 4",
        f"From {soon + 1} Cancelled before it began C = 5",
        "A slip.",
    ]:
        assert heading in page
    versions = client.get("/api/v1/categories/colleges/methodologies/").json()["results"]
    assert [(each["status"], each["to_year"], each["cancellation"]) for each in versions] == [
        ("cancelled", None, "A slip."),
        ("scheduled", None, ""),
        ("in_force", soon - 1, ""),
        ("ended", 2020, ""),
        ("replaced", None, ""),
    ]


def test_a_padded_m_is_not_called_the_average(client, command, colleges):
    def described():
        refresh_live(colleges)
        report = command("compare_methods", "--category", "colleges")[0]
        return f"{read(client, PAGE)} {' '.join(report.split())}"

    for rating in [4] + [5] * 18:
        make_entity(colleges, ratings=[rating])
    padded = described()
    assert "and we have 19. So we fill the list up to 20 with ratings of 3" in padded
    assert "m = 4.85 (the average of 19 plain means, padded to 20 with means of 3)" in padded
    make_entity(colleges, ratings=[4])
    whole = described()
    assert "the average of all reviewed colleges" in whole
    assert "m = 4.90 (the category's average)" in whole
