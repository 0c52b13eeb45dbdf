"""What each page says of the neighborhoods, whose numbers `make_neighborhoods` lists."""

import re

import pytest

from tests.analysed import fill
from tests.factories import add_reviews, make_entity
from tests.views.staff.analysis.reading import finding_of, rows_of, text_of

COMPARE = "/staff/compare/neighborhoods/"


def names(analyst, query):
    rows = rows_of(analyst.get(f"{COMPARE}?download=everyone&{query}"))
    return [row["Neighborhood"].split()[0] for row in rows]


def test_the_comparison_opens_with_its_finding_and_niches_neighborhood(analyst, neighborhoods):
    response = analyst.get(f"{COMPARE}?top=2")
    assert finding_of(response) == (
        "The Bayesian method ranks all 6 reviewed neighborhoods. The threshold method leaves out"
        " the 1 that has fewer than 5 reviews. Their lists of the top 2 have 1 neighborhood in"
        " common."
    )
    assert (
        "In 2021, 2 new reviews took Larkspur from unranked to 1st under the threshold method, on 6"
        " reviews in all. The Bayesian rank stayed 3rd."
    ) in text_of(response)


def test_ties_that_swell_the_top_are_named(analyst, neighborhoods):
    text = text_of(analyst.get(f"{COMPARE}?top=1&threshold=1"))
    assert "Ties swell the threshold method's top 1 to 2 neighborhoods." in text


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "Oak Elm Larkspur Birch Tiny Mill"),
        ("sort=nonsense", "Oak Elm Larkspur Birch Tiny Mill"),
        ("sort=name", "Birch Elm Larkspur Mill Oak Tiny"),
        ("sort=threshold_rank", "Larkspur Oak Elm Birch Mill Tiny"),
        ("sort=-threshold_rank", "Mill Birch Elm Oak Larkspur Tiny"),
        ("sort=gain", "Larkspur Birch Mill Oak Elm Tiny"),
        ("prior_weight=0.01", "Larkspur Tiny Oak Elm Birch Mill"),
        ("year=2020", "Oak Elm Larkspur Birch Mill"),
        ("q=PARK+oa", "Oak"),
        ("q=%25", ""),
    ],
)
def test_both_rankings_can_be_sorted_and_searched(analyst, neighborhoods, query, expected):
    assert names(analyst, query) == expected.split()


def test_paging_through_ties_lists_everyone_once(analyst, colleges):
    fill(colleges, [{2020: [1 + n % 2]} for n in range(30)])
    tables = [
        analyst.get(f"/staff/compare/colleges/?page={page}").context["listing"]["table"]
        for page in (1, 2)
    ]
    assert sorted(row[0].pk for table in tables for row in table.rows) == sorted(
        colleges.entities.values_list("pk", flat=True)
    )


def test_a_name_stays_text_on_the_page_and_in_a_download(analyst, neighborhoods):
    entity = make_entity(neighborhoods, "=1+<b>x</b>", ratings=[5] * 200)
    for address in (COMPARE, f"{COMPARE}{entity.pk}/", "/staff/manipulation/neighborhoods/?q=1"):
        page = analyst.get(address).text
        assert "=1+&lt;b&gt;x" in page
        assert "<b>x" not in page
    assert names(analyst, "")[0] == "'=1+<b>x</b>"


def test_one_entity_is_followed_through_the_years(analyst, neighborhoods):
    address = f"{COMPARE}{neighborhoods.entities.get(name='Larkspur').pk}/"
    assert finding_of(analyst.get(address)) == (
        "Today Larkspur is 3rd under the Bayesian method and 1st under the threshold method, with 6"
        " reviews averaging 5.00."
    )
    rows = rows_of(analyst.get(f"{address}?download=years"))
    assert [(row["Year"], row["Threshold rank"], row["Bayesian score"][:6]) for row in rows] == [
        ("2020", "", "3.9285"),
        ("2021", "1", "4.0625"),
    ]


def test_a_closed_entity_is_shown_as_it_last_stood(analyst, neighborhoods):
    entity = make_entity(neighborhoods, "Gone", ratings=[1] * 5, closed_since=2021)
    assert finding_of(analyst.get(f"{COMPARE}{entity.pk}/")).startswith(
        "In 2020, before leaving the ranking,"
    )
    response = analyst.get(f"/staff/manipulation/neighborhoods/?entity={entity.pk}")
    assert finding_of(response).startswith("Gone is out of the ranking")


def test_stability_counts_newcomers_and_needs_two_years(analyst, neighborhoods, colleges):
    assert finding_of(analyst.get("/staff/stability/neighborhoods/?top=2")) == (
        "In an average year the Bayesian top 2 has 0.0 newcomers, and the threshold method's has"
        " 1.0."
    )
    assert "top 3 has 0.0" in finding_of(analyst.get("/staff/stability/neighborhoods/?top=3"))
    fill(colleges, [{2020: [5]}, {2020: [3]}])
    assert "until there are two" in finding_of(analyst.get("/staff/stability/colleges/"))


def test_the_back_test_follows_new_reviews(analyst, neighborhoods):
    address = "/staff/choose/neighborhoods/"
    assert "67 reviews from 2021." in text_of(analyst.get(address))
    add_reviews(neighborhoods.entities.first(), [3], year=2022)
    assert "68 reviews from 2021 to 2022." in text_of(analyst.get(address))


def test_a_short_list_is_downloaded_whole(analyst, colleges):
    fill(colleges, [{2020: [1 + n % 2]} for n in range(12)])
    assert "The first 10 of 12." in text_of(analyst.get("/staff/compare/colleges/"))
    assert len(rows_of(analyst.get("/staff/compare/colleges/?download=shut-out"))) == 12


def test_manipulation_is_priced_for_a_chosen_entity(analyst, neighborhoods):
    # (65 + 5k) / (16 + k) ≥ 4.22 from k = 3.2; (30 + k) / (6 + k) < 4.4 from k = 1.06.
    assert finding_of(analyst.get("/staff/manipulation/neighborhoods/?top=2&q=lark")) == (
        "Under the Bayesian method Larkspur is 3rd, and 4 fake five-star reviews would win a place"
        " in the top 2. Under the threshold method Larkspur is 1st, and 2 fake one-star reviews"
        " would end that place in the top 2."
    )


def test_manipulation_says_where_no_number_is_enough_and_asks_which_entity(analyst, neighborhoods):
    text = text_of(analyst.get("/staff/manipulation/neighborhoods/?top=1&q=e"))
    assert "Under the threshold method, no number would." in text
    assert "Which one? Elm Row Mill End" in text


def test_the_simulator_sweeps_any_values(analyst):
    assert finding_of(analyst.get("/staff/simulator/c/?values=20,+10&sd=0&trials=1")) == (
        "To come within 0.25 of the plain mean, the median trial needs 31 reviews with C = 10, and"
        " 61 reviews with C = 20."
    )


def test_the_simulator_takes_a_categorys_own_numbers(analyst, neighborhoods, colleges):
    # 587 stars in 137 reviews; s² = 44 / 131.
    assert analyst.get("/staff/simulator/like/neighborhoods/?experiment=trial").url == (
        "/staff/simulator/trial/?prior_weight=10.0&prior_mean=3.5&mean=4.28&sd=0.58"
    )
    assert "too few reviews" in text_of(analyst.get("/staff/simulator/like/colleges/", follow=True))


def test_fakes_for_one_entity_move_m_and_a_typical_cost_says_about(analyst, colleges):
    make_entity(colleges, "Leader", ratings=[5] * 80 + [4] * 10)
    make_entity(colleges, "Second", ratings=[3])
    make_entity(colleges, "Unseen")
    # Unseen's mean of 5 takes m to 3.1944 and the leader to 4.7194, which
    # (31.944 + 5k) / (10 + k) reaches from k = 54.3. With m held still it would be 55.6.
    page = analyst.get("/staff/manipulation/colleges/?top=1&q=unseen")
    assert "Unseen is unranked, and 55 fake five-star reviews would win a place" in finding_of(page)
    assert "method, 55 fake five-star reviews would lift one that has no reviews" in text_of(page)
    assert re.search(r"about \d+ fake five-star reviews would lift a typical", text_of(page))


def test_the_download_has_the_two_ranks_behind_each_gain(analyst, neighborhoods):
    rows = rows_of(analyst.get(f"{COMPARE}?download=everyone"))
    assert list(rows[0])[:8] == [
        *("Id", "Neighborhood", "Reviews", "Plain mean", "Threshold rank", "Bayesian score"),
        *("Bayesian rank", "Places gained"),
    ]
    shown = ["Threshold rank among the same", "Bayesian rank among the same", "Places gained"]
    assert [[row[name] for name in ["Bayesian rank", *shown]] for row in rows] == [
        ["1", "2", "1", "1"],
        ["2", "3", "2", "1"],
        ["3", "1", "3", "-2"],
        ["4", "4", "4", "0"],
        ["5", "", "", ""],
        ["6", "5", "5", "0"],
    ]


@pytest.mark.parametrize("key", ["everyone", "top-bayesian", "shut-out", "methods"])
def test_a_download_names_the_year_and_values_that_were_tried(analyst, neighborhoods, key):
    rows = rows_of(analyst.get(f"{COMPARE}?download={key}&year=2020&prior_weight=7&threshold=6"))
    assert {(row["Year"], row["C"], row["m"], row["T"], row["Top N"]) for row in rows} == {
        ("2020", "7.0", "3.5", "6", "3")
    }


def test_a_download_about_one_entity_names_it_and_keeps_its_own_years(analyst, neighborhoods):
    pk = neighborhoods.entities.get(name="Larkspur").pk
    rows = rows_of(analyst.get(f"{COMPARE}{pk}/?download=years"))
    assert [(row["Year"], row["Neighborhood"], row["C"]) for row in rows] == [
        ("2020", "Larkspur", "10.0"),
        ("2021", "Larkspur", "10.0"),
    ]
