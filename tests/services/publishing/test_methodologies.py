from datetime import UTC, datetime
from math import inf, nan

import pytest

from rankings.queries.publishing.methodologies import timeline_of
from rankings.scoring.ranking import Rules
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.methodologies import set_methodology
from reviewsite.refusals import Refusal
from tests.factories import make_entity


def change(category, **values):
    return set_methodology(category=category, **{"reason": "A reason", **values})


def test_a_year_uses_the_latest_version_not_after_it_and_of_two_the_newer(colleges):
    change(colleges, from_year=2024, prior_weight=3)
    change(colleges, from_year=2022, prior_weight=4)
    change(colleges, from_year=2022, prior_weight=5)
    weights = [timeline_of(colleges).in_force(year).prior_weight for year in range(2021, 2026)]
    assert weights == [10, 5, 5, 3, 3]


def test_values_that_are_not_given_are_kept(colleges):
    change(colleges, prior_weight=3, half_life=2)
    assert change(colleges, threshold=9).rules == Rules(3, None, 9, 2)


def test_a_published_year_is_frozen(colleges):
    make_entity(colleges, ratings=[5])
    publish_year(category=colleges, year=2022)
    with pytest.raises(Refusal, match="can apply from 2023 on"):
        change(colleges, from_year=2022, prior_weight=3)
    assert change(colleges, prior_weight=3).from_year == 2023
    assert publish_year(category=colleges, year=2021).prior_weight == 10


def test_a_change_is_late_for_the_years_that_had_begun(colleges, time_machine):
    time_machine.move_to(datetime(2030, 6, 1, tzinfo=UTC))
    assert not colleges.methodologies.get().was_set_late_for(2020)
    changed = change(colleges, from_year=2029)
    assert [changed.was_set_late_for(year) for year in (2029, 2030, 2031)] == [True, True, False]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("prior_weight", value) for value in (0, -1, nan, inf)),
        *(("prior_mean", value) for value in (0.9, 5.1, nan)),
        *(("half_life", value) for value in (0, nan, inf)),
        *(("threshold", value) for value in (0, 10**30)),
        *(("from_year", value) for value in (0, -5, 10**30)),
        *(("reason", value) for value in (" ", "x" * 2001, "a\0b")),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_value_is_refused_by_name(colleges, field, value):
    with pytest.raises(Refusal) as refusal:
        change(colleges, **{field: value})
    assert (refusal.value.field, colleges.methodologies.count()) == (field, 1)
