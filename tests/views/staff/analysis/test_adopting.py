import pytest

from rankings.models import StaffAction
from rankings.queries.publishing.methodologies import timeline_of
from rankings.scoring.ranking import Rules
from rankings.services.publishing.editions import publish_years
from rankings.services.publishing.methodologies import set_methodology
from tests.views.staff.analysis.reading import finding_of, text_of

CHOOSE = "/staff/choose/neighborhoods/"
REASON = {"reason": "It forecasts better."}


@pytest.fixture
def published(neighborhoods):
    publish_years(category=neighborhoods, years=[2020, 2021])
    return neighborhoods


def test_the_preview_says_what_would_move(analyst, published):
    # With C = 1: Larkspur 4.79, Oak 4.58, Elm 4.38, Tiny 4.25, Birch 3.98, Mill 2.14.
    response = analyst.get(f"{CHOOSE}preview/?prior_weight=1")
    assert finding_of(response) == (
        "Changing C from 10 to 1 would move 5 of the 6 ranked neighborhoods. The top 3 would"
        " keep the same members."
    )
    assert "Larkspur would head the list, in place of Oak Park." in text_of(response)
    assert "Your account may not change a methodology" in text_of(response)


def test_a_value_is_adopted_from_the_next_unpublished_year_and_only_once(admin_client, published):
    for _ in range(2):
        admin_client.post(f"{CHOOSE}adopt/?prior_weight=4&half_life=off", REASON)
    [adopted] = published.methodologies.filter(from_year__isnull=False)
    assert (adopted.from_year, adopted.rules) == (2022, Rules(4, 3.5, 5, None))
    assert "by Owner, at C = 4" in text_of(admin_client.get(CHOOSE))


@pytest.mark.parametrize(
    ("query", "data", "message"),
    [
        ("prior_weight=4", {"reason": " "}, "This field is required"),
        ("prior_weight=nan", REASON, "Enter a number"),
        ("prior_weight=4&from_year=2021", REASON, "Choose one of the unpublished years"),
    ],
)
def test_a_wrong_adoption_changes_nothing(admin_client, published, query, data, message):
    response = admin_client.post(f"{CHOOSE}adopt/?{query}", data)
    assert response.status_code == 400
    assert message in text_of(response)
    assert timeline_of(published).in_force(2022).prior_weight == 10


def test_looking_is_not_permission_to_decide(analyst, published):
    for action in ("adopt/?prior_weight=4", "keep/"):
        assert analyst.post(CHOOSE + action, REASON).status_code == 403


def test_a_change_that_takes_over_later_is_pointed_out(admin_client, published):
    set_methodology(category=published, reason="Later.", from_year=2024, prior_weight=30)
    text = text_of(admin_client.get(f"{CHOOSE}preview/?prior_weight=1"))
    assert "Changing C from 10 to 1" in text
    assert "Worked out on the 2023 ranking" in text
    assert "still takes over later: C = 30" in text


def test_keeping_c_is_recorded_as_an_assessment(admin_client, colleges, time_machine):
    time_machine.move_to("2026-03-04T12:00Z")
    assert "C has never been assessed" in text_of(admin_client.get("/staff/choose/colleges/"))
    text = text_of(admin_client.post("/staff/choose/colleges/keep/", {"note": "Fine"}, follow=True))
    assert "Last assessed on 4 March 2026 by Owner, at C = 10. “Fine”" in text
    assert StaffAction.objects.filter(action="Assessed C and kept it").count() == 1
    assert colleges.methodologies.count() == 1
