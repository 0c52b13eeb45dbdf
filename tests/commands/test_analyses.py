import json

import pytest
from django.core.management import CommandError

from rankings.services.publishing.methodologies import set_methodology
from tests.analysed import THIN, TOO_FEW, fill, make_enough_neighborhoods, make_neighborhoods
from tests.factories import make_entity


@pytest.fixture
def figures(command):
    return lambda *arguments: json.loads(command(*arguments, "--json")[0])


@pytest.fixture
def prose(command):
    return lambda *arguments: " ".join(command(*arguments)[0].split())


def test_compare_methods_gives_the_figures_of_one_year(figures):
    make_neighborhoods()
    data = figures("compare_methods", "--category", "neighborhoods", "--year", 2021, "--top", 2)
    assert (data["reviewed"], data["top_overlap"]) == (6, 1)
    assert data["rank_correlation"] == pytest.approx(1 - 6 * (1 + 1 + 4) / (5 * 24))
    counts = ("ranked", "top_newcomers", "top_newcomers_from_unranked")
    assert [data["methods"]["threshold"][key] for key in counts] == [5, 1, 1]
    assert [data["methods"]["bayesian"][key] for key in counts] == [6, 0, 0]


def test_a_year_is_compared_under_its_own_methodology_unless_others_are_given(figures):
    category = make_neighborhoods()
    set_methodology(
        category=category, reason="Later.", from_year=2022, prior_weight=2, threshold=50
    )
    arguments = ("compare_methods", "--category", "neighborhoods")
    assert figures(*arguments, "--year", 2021)["prior_weight"] == 10
    assert figures(*arguments)["methods"]["threshold"]["ranked"] == 1
    assert figures(*arguments, "--threshold", 1)["methods"]["threshold"]["ranked"] == 6


def test_the_readable_comparison_tells_niches_story_and_keeps_names_as_text(prose):
    make_entity(make_neighborhoods(), "[bold]Odd\x1b[2J :smile:", ratings=[3])
    text = prose("compare_methods", "--category", "neighborhoods")
    assert "In 2021, 2 new reviews took Larkspur from unranked to 1st" in text
    assert "Oak Park 1 4.443 60 2" in text
    assert "[bold]Odd [2J :smile:" in text


def test_advice_back_tests_the_current_values_among_the_usual_ones(figures):
    category = make_enough_neighborhoods()
    set_methodology(category=category, reason="Odd.", prior_weight=12.5, threshold=8)
    data = figures("advise_methodology", "--category", "neighborhoods")
    errors = {(row["method"], row["parameter"]): row["rmse"] for row in data["backtest"]}
    assert {("bayesian", 12.5), ("bayesian", 50), ("threshold", 8)} <= errors.keys()
    # 2021 repeats 2020, so only the spread about each mean is missed: 7.2 + 4.8 + 10.
    assert errors["mean", None] == pytest.approx((22 / (67 + 15)) ** 0.5)
    assert data["recommended_prior_weight"] == 1


def test_with_a_single_year_the_estimate_is_recommended(colleges, figures, prose):
    fill(colleges, [{2020: [5, 3]}, {2020: [3, 1]}] * 10)  # s² = 2, B = 40/19, n₀ = 2, τ² = 1/19.
    data = figures("advise_methodology", "--category", "colleges")
    assert data["estimated_prior_weight"] == data["recommended_prior_weight"] == pytest.approx(38)
    assert data["backtest"] == []
    assert "no back-test yet" in prose("advise_methodology", "--category", "colleges")


@pytest.mark.parametrize(
    "entities",
    [
        [{2020: [5, 4]}, {2020: [2]}],
        [{2020: [5], 2021: [5]}, *[{2020: [1], 2021: [1]}] * 18, {2020: [3]}],
    ],
    ids=["three reviews", "one short of twenty"],
)
def test_too_few_reviews_are_said_first_and_c_is_kept(colleges, figures, prose, entities):
    fill(colleges, entities)
    assert figures("advise_methodology", "--category", "colleges")["recommended_prior_weight"] == 10
    text = prose("advise_methodology", "--category", "colleges")
    assert text.startswith(TOO_FEW)
    assert "Keep C = 10" in text
    assert "(recommended)" not in text


@pytest.mark.parametrize("case", THIN)
@pytest.mark.parametrize("name", ["compare_methods", "advise_methodology"])
def test_too_little_data_gets_a_sentence_and_valid_json(colleges, command, prose, name, case):
    entities, sentence = THIN[case]
    fill(colleges, entities)
    text = prose(name, "--category", "colleges")
    assert text.startswith(TOO_FEW if name == "advise_methodology" else sentence)
    assert sentence in text
    json.loads(command(name, "--category", "colleges", "--json")[0], parse_constant=pytest.fail)


def test_simulate_gives_a_value_for_each_number_of_reviews(figures, prose):
    data = figures("simulate", "--sd", 0, "--reviews", 40, "--trials", 2)
    assert data["final_score"] == pytest.approx((35 + 180) / 50)
    assert (data["first_entry_median"], data["settled_median"]) == (31, 31)
    assert data["share_in_band"] == [0] * 30 + [1] * 10
    assert data["score"][0] == pytest.approx(39.5 / 11)
    assert "has not come within 0.25" in prose("simulate", "--reviews", 5)


def test_a_seed_repeats_a_simulation(figures):
    first, again, other = (figures("simulate", "--trials", 5, "--seed", s) for s in (0, 0, 1))
    assert first == again
    assert first["score"] != other["score"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simulate --sd nan", r"Spread \(sd\): Enter a number"),
        ("simulate --prior-weight 0", "above 0"),
        ("simulate --prior-mean 5.1", "less than or equal to 5"),
        ("simulate --epsilon 0", "above 0"),
        ("simulate --draws dice", "dice is not one of"),
        ("simulate --trials 1000000", "500,000,000 ratings, and the most is 50,000,000"),
        ("compare_methods --category colleges --prior-weight inf", r"Prior weight \(C\)"),
        ("compare_methods --category colleges --threshold 0", r"Threshold \(T\)"),
        ("compare_methods --category colleges --top 2.5", "whole number"),
        ("compare_methods --category colleges --year 2999", "2999 has not begun"),
        ("advise_methodology --category films", 'no category "films"'),
    ],
)
def test_a_wrong_value_is_named(colleges, command, arguments, message):
    with pytest.raises(CommandError, match=message):
        command(*arguments.split())
