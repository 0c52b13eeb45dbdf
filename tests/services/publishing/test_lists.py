"""Making a list, and changing its recipe."""

import pytest

from rankings.queries.publishing.editions import editions_of
from rankings.queries.publishing.standings import standings_of
from rankings.services.publishing.editions import publish_year
from tests.lists import worked_list


@pytest.fixture
def value(colleges):
    return worked_list(colleges)


def test_a_list_is_ranked_at_once_and_without_a_review(value, colleges):
    published = publish_year(category=colleges, ranked_list=value, year=2020)
    for edition in (editions_of(value).live, published):
        rows = list(standings_of(edition))
        assert [row.entity.name for row in rows] == list("BACD")
        assert [row.score for row in rows] == pytest.approx(
            [53.8697, 53.0324, 50, 43.0979], abs=1e-4
        )
        assert rows[1].inputs["points"] == pytest.approx([6.9021, -3.8697], abs=1e-4)
        assert (rows[1].best_rank, rows[1].worst_rank, rows[1].grade) == (1, 2, "")
