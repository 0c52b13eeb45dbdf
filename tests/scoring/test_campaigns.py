from dataclasses import astuple
from random import Random

import pytest

from rankings.scoring.campaigns import Contest, Effect
from rankings.scoring.ranking import Rules
from tests.scoring import by_hand
from tests.scoring.sums import history_of

YEAR = 2022


def contest_of(*entities, closed=None, **rules):
    history = history_of(*({YEAR: ratings} for ratings in entities), closed=closed)
    return Contest(history, YEAR, Rules(**rules))


def this_year(*ratings):
    return [(YEAR, rating) for rating in ratings]


def test_the_effect_moves_m_too():
    # With them, m = (4 + 3.5 + 18 × 3) / 20 = 3.075. Without, m = (3 + 3.5 + 54) / 20 = 3.025.
    effect = contest_of([3, 3, 3, 5, 5, 5], [3, 4]).effect(0, this_year(5, 5, 5))
    assert astuple(effect) == pytest.approx((54.75 / 16, 39.25 / 13, 1, 2, True))


def test_an_entity_with_no_other_review_is_compared_with_m():
    # With them, m = (1 + 4 + 54) / 20 = 2.95. Without, m = (4 + 57) / 20 = 3.05.
    effect = contest_of([1, 1, 1], [4]).effect(0, this_year(1, 1, 1))
    assert astuple(effect) == pytest.approx((32.5 / 13, 3.05, 2, 2, False))


@pytest.mark.parametrize("stars", [2, 4])
@pytest.mark.parametrize(("weight", "is_campaign"), [(9, True), (9.001, False)])
def test_a_quarter_of_a_star_either_way_is_enough(stars, weight, is_campaign):
    contest = contest_of([stars] * 3, prior_weight=weight, prior_mean=3)  # 3 / (9 + 3) = 0.25.
    assert contest.is_campaign(0, this_year(stars, stars, stars)) is is_campaign


def test_two_reviews_are_never_a_campaign():
    assert not contest_of([1, 1], prior_weight=1).is_campaign(0, this_year(1, 1))


def test_a_closed_entity_has_no_campaign():
    contest = contest_of([5, 5, 5], [3], closed={0: YEAR})
    assert contest.effect(0, this_year(5, 5, 5)) is None
    assert not contest.is_campaign(0, this_year(5, 5, 5))


@pytest.mark.parametrize(
    ("ranks", "is_large"),
    [((2, 4), True), ((2, 3), False), ((10, 12), True), ((10, 11), False), ((11, 90), False)],
)
def test_two_places_count_within_or_across_the_edge_of_the_top_ten(ranks, is_large):
    assert Effect(4.1, 4.0, *ranks, True).is_large is is_large
    assert Effect(4.0, 4.1, *reversed(ranks), True).is_large is is_large


def test_any_category_agrees_with_ranking_it_twice_by_hand():
    random, verdicts = Random(1), set()
    for _ in range(200):
        entities = [
            {year: random.choices(range(1, 6), k=random.randint(1, 12)) for year in (2020, 2021)}
            for _ in range(random.choice([1, 5, 19, 20, 21, 40, 120]))
        ]
        if random.random() < 0.2:
            entities[0] = {}
        added = {2021: random.choices([1, 4, 5], k=1), YEAR: random.choices([3, 5], k=3)}
        first = {year: entities[0].get(year, []) + added.get(year, []) for year in by_hand.YEARS}
        weight, half_life = random.choice([1, 10, 50]), random.choice([None, 0.5, 2])
        method, values = "decay" if half_life else "bayesian", {"half_life": half_life}

        after = by_hand.scores(method, [first, *entities[1:]], YEAR, weight=weight, **values)
        before = by_hand.scores(method, entities, YEAR, weight=weight, **values)
        score, without = after[0], before[0] or by_hand.prior_mean(entities, YEAR)
        ranks = by_hand.rank(score, after), by_hand.rank(without, before)
        by_score = abs(score - without) >= 0.25
        by_place = min(ranks) <= 10 and abs(ranks[0] - ranks[1]) >= 2

        contest = Contest(history_of(first, *entities[1:]), YEAR, Rules(weight, **values))
        ratings = by_hand.through(added, YEAR)
        expected = (score, without, *ranks, bool(entities[0]))
        assert astuple(contest.effect(0, ratings)) == pytest.approx(expected)
        assert contest.is_campaign(0, ratings) == (by_score or by_place)
        verdicts.add((by_score, by_place))
    assert len(verdicts) == 4
