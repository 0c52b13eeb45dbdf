import numpy as np
import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rankings.models import AnswerTally, Condition, Entity, Fact, Factor, FactValue, Question
from rankings.queries.catalogue.entity_facts import fact_records
from rankings.queries.publishing.list_inputs import Terms, load_sources, rank_list
from rankings.queries.publishing.shortfalls import why_not_listed
from rankings.scoring.ranking import Rules
from rankings.services.publishing.live import refresh_live
from tests.factories import add_reviews, make_entity
from tests.lists import fact_with, make_list


def make_fact(category, slug, values, *, year=2020, kind=Fact.Kind.NUMBER):
    fact, _ = Fact.objects.get_or_create(category=category, slug=slug, label=slug, kind=kind)
    FactValue.objects.bulk_create(
        FactValue(fact=fact, entity=entity, year=year, **{kind: value})
        for entity, value in values.items()
    )
    return fact


def names(result):
    found = Entity.objects.in_bulk()
    return "".join(found[pk].name for pk in result.entity_ids.tolist())


@pytest.fixture
def five(colleges):
    return [make_entity(colleges, name) for name in "EDCBA"][::-1]


@pytest.fixture
def terms(colleges, five):
    a, b, c, d, e = five
    graduation = make_fact(colleges, "graduation", {a: 90, b: 70, c: 70, d: 50})
    price = make_fact(colleges, "price", {a: 30_000, b: 10_000, d: 20_000, e: 5_000})
    return Terms(
        [Factor(fact=graduation, percent=60), Factor(fact=price, percent=40, low_is_better=True)]
    )


def test_five_colleges_worked_out_by_hand(colleges, terms):
    result = rank_list(colleges, terms, 2020, Rules())

    assert names(result) == "BACD"
    assert result.ranking.scores == pytest.approx([53.8697, 53.0324, 50, 43.0979], abs=5e-5)
    assert result.inputs["points"][1] == pytest.approx([6.9021, -3.8697], abs=5e-5)
    assert result.inputs["value"][1].tolist() == [90, 30_000]
    assert result.inputs["year"][2].tolist() == [2020, 0]
    assert np.array(result.ranking.best_and_worst).T.tolist() == [[1, 2], [1, 2], [3, 3], [4, 4]]
    assert result.ranking.grades.tolist() == [""] * 4


def test_a_year_without_values_ranks_nobody(colleges, terms):
    result = rank_list(colleges, terms, 2019, Rules())
    assert result.inputs.shape == (0, 2)
    assert result.ranking.best_and_worst[0].tolist() == result.ranking.grades.tolist() == []


def test_the_closed_and_the_merged_are_left_out_and_ties_go_by_name(colleges, five, terms):
    a, b, _, d, _ = five
    Entity.objects.filter(pk=a.pk).update(closed_since=2021)
    Entity.objects.filter(pk=d.pk).update(merged_into=b)
    alone = Terms([Factor(fact=terms.factors[0].fact, percent=100)])

    assert [names(rank_list(colleges, alone, year, Rules())) for year in (2020, 2021)] == [
        "ABC",
        "BC",
    ]


def test_the_oldest_year_that_a_mean_can_reach_is_read(colleges, five):
    for year, number in [(2010, 1000), (2011, 1), (2015, 3)]:
        size = make_fact(colleges, "size", {five[0]: number}, year=year)
    result = rank_list(colleges, Terms([Factor(fact=size, percent=100)], [], 5), 2020, Rules())
    assert result.inputs[["value", "points", "count", "year"]].tolist() == [[(2, 0, 2, 2015)]]


def test_conditions_shut_out_and_say_why(colleges, five, terms):
    a, b, c, d, e = five
    kinds = {a: "Public", b: "Private", c: "Public", e: "Public"}
    control = make_fact(colleges, "control", kinds, year=0, kind=Fact.Kind.CHOICE)
    public = Condition(fact=control, choices=["Public"])
    priced = Condition(fact=terms.factors[1].fact, maximum=30_000)
    strict = Terms(terms.factors, [public, priced])

    assert names(rank_list(colleges, strict, 2020, Rules())) == "A"

    def why_not(entity, recipe):
        [records] = fact_records([entity])
        return why_not_listed(entity, recipe, 2020, records=records, rated_since={})

    assert [why_not(a, terms), why_not(a, strict)] == [None, None]
    failed = [why_not(each, strict).failed for each in (b, c, d)]
    assert failed == [[(public, ("Private", 0))], [(priced, None)], [(public, None)]]
    thin = why_not(e, strict)
    assert (thin.failed, thin.missing, thin.known_percent) == ([], terms.factors[:1], 40)


@pytest.fixture
def rated(colleges):
    """A has four five-star reviews and one answer of 2. B has a three-star review of 2019."""
    a = make_entity(colleges, "A", ratings=[5] * 4)
    make_entity(colleges, "B", ratings=[3], year=2019)
    food = Question.objects.create(category=colleges, slug="food", label="Food")
    stars = {f"stars_{star}": int(star == 2) for star in range(1, 6)}
    AnswerTally.objects.create(
        entity=a, question=food, year=2020, counted_since=timezone.now(), **stars
    )
    return Terms([Factor(percent=50), Factor(question=food, percent=50)])


@pytest.mark.parametrize(("half_life", "score_of_b"), [(None, 3.5), (1, 5.5 / 1.5)])
def test_a_question_has_its_own_m_where_the_ratings_is_fixed(
    colleges, rated, half_life, score_of_b
):
    result = rank_list(colleges, rated, 2020, Rules(1, prior_mean=4, half_life=half_life))

    assert [prior.mean for prior in result.priors] == pytest.approx([4, 2.95])
    # s² and E are 1, so z is the distance from m.
    expected = [[5 * (4.8 - 4), 5 * (2.475 - 2.95)], [5 * (score_of_b - 4), 0]]
    assert result.inputs["points"] == pytest.approx(np.array(expected))


def test_the_threshold_method_takes_plain_means_of_enough_ratings(colleges, rated):
    sources = load_sources(colleges, rated)
    result = sources.rank(rated, 2020, Rules(threshold=2), by_threshold=True)

    assert names(result) == "A"
    np.testing.assert_equal(result.inputs["value"], [[5, np.nan]])
    assert result.ranking.scores.tolist() == [50]


def test_a_live_list_follows_its_facts_and_reads_them_only_when_they_change(colleges, five):
    a, b, *_ = five
    size = fact_with(colleges, "size", {a: 1, b: 2})
    best = make_list(colleges, {size: 90, "reviews": 10})

    def refresh():
        with CaptureQueriesContext(connection) as queries:
            rows = refresh_live(best).rows.order_by("position")
        has_read = any('"rankings_factvalue"."number"' in each["sql"] for each in queries)
        return [row.entity.name for row in rows], has_read

    add_reviews(b, [3])
    refresh()
    add_reviews(a, [5])
    assert refresh() == (["B", "A"], False)
    with transaction.atomic():  # Its version is used again by the next change.
        fact_with(colleges, "size", {a: 0})
        refresh()
        transaction.set_rollback(True)
    fact_with(colleges, "size", {a: 3})
    assert refresh() == (["A", "B"], True)
