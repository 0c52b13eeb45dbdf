from random import Random

import pytest

from rankings.queries.publishing.methodologies import methodology_history, timeline_of
from rankings.services.publishing.methodologies import cancel_methodology, set_methodology


@pytest.mark.parametrize("seed", range(3))
def test_the_timeline_and_the_shown_statuses_follow_any_changes(colleges, time_machine, seed):
    time_machine.move_to("2030-06-01T12:00Z")
    random, weights = Random(seed), {0: 10}
    for weight in range(11, 19):
        year = random.choice([None, *range(2028, 2033)])
        version = set_methodology(
            category=colleges, reason="Why not.", from_year=year, prior_weight=weight
        )
        weights[year or 0] = weight
        if year in (2031, 2032) and random.random() < 0.5:
            cancel_methodology(methodology=version, reason="On second thought.")
            del weights[year]

    timeline, history = timeline_of(colleges), methodology_history(colleges)
    for year in range(2027, 2034):
        start = max(start for start in weights if start <= year)
        assert timeline.in_force(year).prior_weight == weights[start]
    assert timeline.current == history.get(status="in_force")
    assert timeline.scheduled == list(history.filter(status="scheduled").order_by("from_year"))
