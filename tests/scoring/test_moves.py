from rankings.scoring.moves import LastYear, explain_moves
from rankings.scoring.ranking import Ranking, Rules
from tests.scoring.sums import history_of


def moves_in_2021(*entities, **rules):
    history = history_of(*entities)
    old = Ranking.of(history, 2020, Rules(prior_weight=1, prior_mean=3, **rules))
    moves = explain_moves(history, 2021, LastYear(old.rules, old.prior, old.scores, old.scores))
    steps = (moves.previous, moves.after_own_reviews, moves.after_all_reviews)
    return list(zip(*(step.tolist() for step in steps), strict=True))


def test_being_overtaken_is_everyone_elses_doing_and_a_newcomer_has_no_move():
    assert moves_in_2021(
        {2020: [5]},  # Stays at 4.
        {2020: [4], 2021: [5, 5]},  # From 3.5 to 4.25.
        {2021: [5] * 9},  # New, at 4.8.
    ) == [(1, 1, 3), (2, 1, 2), (0, 0, 0)]


def test_an_entity_that_falls_is_not_beaten_by_its_own_old_score():
    assert moves_in_2021(
        {2020: [5], 2021: [1, 1]},  # From 4 to 2.5.
        {2020: [4]},  # Stays at 3.5.
    ) == [(1, 2, 2), (2, 2, 1)]


def test_a_years_ageing_is_not_the_entitys_own_doing():
    assert moves_in_2021(
        {2020: [5]},  # From 4 to 3.67, by ageing alone.
        {2020: [4] * 9},  # From 3.9 to 3.82.
        half_life=1,
    ) == [(1, 1, 2), (2, 2, 1)]
