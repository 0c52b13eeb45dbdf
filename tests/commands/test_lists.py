"""set_list, and publishing and exporting a list."""

import csv
import shlex
from statistics import NormalDist

import pytest
from django.core.management import CommandError

from rankings.models import Edition, RankedList, Recipe
from tests.clock import current_year
from tests.factories import add_answers, add_reviews, make_entity, make_question
from tests.lists import fact_with, worked_list

SET = "set_list --list value --reason Why"


@pytest.fixture
def run(command, colleges):
    worked_list(colleges, year=2020)
    fact_with(colleges, "control", {"A": "Public", "B": "Private", "C": "Church", "D": "Public"})
    return lambda line: command(*shlex.split(line), "--category", "colleges")


def exported(run, options):
    return list(csv.DictReader(run(f"export_rankings --list value {options}")[0].splitlines()))


def test_what_is_not_given_is_kept_and_saying_it_again_adds_nothing(run):
    line = f"{SET} --require control=public --require control=Private --require 'graduation>=60'"
    assert run(line)[0].splitlines() == [
        "Colleges: Best value: Graduation 60%, Price 40% (low is better); years averaged: 3; from"
        " the start.",
        "Requires Control: Public or Private.",
        "Requires Graduation: at least 60.",
    ]
    assert "no version was added" in run(line)[1]
    run("set_list --list value --reason Clearer --name Bargains")
    assert (Recipe.objects.count(), RankedList.objects.get().name) == (2, "Bargains")

    run(f"{SET} --factor fact:price=100%")
    run("publish_rankings --year 2020")
    assert [row["entity"] for row in exported(run, "--year 2020")] == ["A", "B"]
    assert run(f"{SET} --require none --years-averaged 1")[0] == (
        "Colleges: Bargains: Price 100%; years averaged: 1; from 2021.\n"
    )


def test_bad_input_names_its_cause_and_changes_nothing(run):
    run("publish_rankings --year 2020")
    new = "set_list --list new --reason Why"
    causes = {
        f"{SET} --factor reviews=50 --factor fact:price=49.9": "add up to 99.9,",
        f"{SET} --factor reviews=110 --factor fact:price=-10": "percentage above 0",
        f"{SET} --factor reviews=50 --factor reviews=50": "a factor twice",
        f"{SET} --factor reviews=nan": "not a number",
        f"{SET} --factor price=100": '"price" is not a factor .* "fact:price"',
        f"{SET} --factor fact:control=100": "is a choice",
        f"{SET} --factor reviews=100:best": "write SOURCE=PERCENT",
        f"{SET} --require price": "A shell needs the quotes",
        f"{SET} --require size>=1": '"size" is not a fact',
        f"{SET} --require price<=10.000": "two ways. Type 10 or 10000",
        f"{SET} --require price=1": "is a number",
        f"{SET} --require control>=1": "is a choice",
        f"{SET} --require control=Pubic": 'There are: "Church", "Private", "Public"',
        f"{SET} --require price>=2 --require price<=1": "cannot be at least 2 and at most 1",
        f"{SET} --name Other --years-averaged 6": "less than or equal to 5",
        f"{SET} --name Other --from-year 2020": "published up to 2020, and those years are frozen",
        "set_list --list value --reason ' '": "Give a reason",
        new: "needs 1 to 20 factors",
        f"{new} --factor reviews=100 --from-year {current_year() + 1}": "cannot start after",
        "set_list --list 'a b' --reason Why --factor reviews=100": "Slug: ",
        "publish_rankings --list best --all-years": 'no list "best". There are: value',
        "publish_rankings --list value --year 2019": "nothing to rank",
        "publish_rankings --year 2020 --correction Why": "Colleges 2020 is not published",
        "export_rankings --list value --year 2021": "Best value has no published edition for 2021",
    }

    def stored():
        return [list(model.objects.values()) for model in (RankedList, Recipe, Edition)]

    before = stored()
    for line, cause in causes.items():
        with pytest.raises(CommandError, match=cause):
            run(line)
    assert stored() == before


def test_all_years_run_from_the_first_dated_value_while_values_last(run):
    assert "Nothing is due" in run("publish_rankings")[1]
    assert run("publish_rankings --all-years")[0].splitlines() == [
        f"Published Colleges: Best value {year}: 4 ranked (back-filled)"
        for year in range(2020, 2026)
    ]
    assert "revision 2" in run("publish_rankings --list value --year 2020 --correction Why")[0]


def test_a_scheduled_recipe_can_be_cancelled(run):
    year = current_year() + 1
    run(f"{SET} --factor reviews=100 --from-year {year}")
    out, _ = run(f"cancel_methodology --list value --from-year {year} --reason Why")
    assert f"{year} will use Graduation 60%" in out


def test_the_export_is_enough_to_recompute_the_list(run, colleges, command):
    food = make_question(colleges, "Food")
    formula = make_entity(colleges, "=1+1")
    for entity, ratings in zip(
        [*colleges.entities.order_by("pk")[:2], formula], ([5, 4], [1], [2, 3]), strict=True
    ):
        for review in add_reviews(entity, ratings, year=2019):
            add_answers(review, {food: 6 - review.rating})
    run("set_methodology --reason Why --half-life 2")
    run(f"{SET} --factor fact:price=50:low --factor reviews=30 --factor question:food=20")
    run("publish_rankings --list value --year 2020")
    rows = exported(run, "--year 2020")

    assert ",".join(list(rows[0])[:10]) == (
        "rank,entity_id,entity,score,grade,best_rank,worst_rank,previous_rank,"
        "fact:price value,fact:price points"
    )
    assert {row["entity"] for row in rows} == {"A", "B", "D", "E", "'=1+1"}
    prices = sorted(float(row["fact:price value"]) for row in rows if row["fact:price value"])

    def z_of(row, source):
        def cell(name):
            return float(row[f"{source} {name}"])

        if not row[f"{source} value"]:
            return 0
        if source == "fact:price":
            return NormalDist().inv_cdf((prices.index(cell("value")) + 0.5) / len(prices))
        c, m = cell("prior_weight"), cell("prior_mean")
        score = (c * m + cell("weighted_total")) / (c + cell("weighted_count"))
        assert score == pytest.approx(cell("value"))
        return (score - m) / (cell("variance") / cell("supported_weight")) ** 0.5

    for row in rows:
        total = 50
        for source in ("fact:price", "reviews", "question:food"):
            sign = {"high": 1, "low": -1}[row[f"{source} better"]]
            points = sign * z_of(row, source) * float(row[f"{source} percent"]) / 10
            assert float(row[f"{source} points"]) == pytest.approx(points, abs=1e-8)
            total += points
        assert float(row["score"]) == pytest.approx(total, abs=1e-8)
    assert command("verify")[0] == "No differences. Categories checked: 1; editions: 1.\n"
