import pytest

from rankings.management.wording import for_the_terminal
from rankings.tables.grids import find_grid
from rankings.tables.headers import Header


def grid_in(header, *rows):
    return find_grid(Header.plain(header.split(",")), "Rate", [row.split(",") for row in rows])


@pytest.mark.parametrize(
    "header",
    [
        "Rate it: Elm,Rate it: Oak",
        "rate_Elm,rate_Oak",
        "Rate.Elm,Rate.Oak,Rated",
        "Rate - Elm,Rate – Oak",
        "Rate (1 - poor) - Elm,Rate (1 - poor) - Oak",
        "Rate - be fair [Elm],Rate - be fair [Oak]",
        "Rate [Elm],Rate [Oak],Rate the food [Elm]",
    ],
)
def test_the_ways_to_head_a_grid(header):
    grid = grid_in(header)
    assert (grid.entities, grid.problem) == ({0: "Elm", 1: "Oak"}, "")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["Rate a [Elm],Rate b [Elm]"], '"Rate a" and "Rate b" could each be the grid'),
        (["Rate [Elm],Rate [Elm]"], '2 columns for "Elm"'),
        (["Rate - Elm - 1,Rate - Elm - 2,Rate - Oak - 1", "1,,1", ",2,"], "each possible answer"),
    ],
)
def test_a_grid_that_is_in_doubt_says_why(rows, cause):
    assert cause in for_the_terminal(grid_in(*rows).problem)
