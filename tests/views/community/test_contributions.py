import pytest

from rankings.models import Report, Suggestion
from rankings.queries.search.duplicates import likely_duplicates
from tests.factories import make_entity, make_user
from tests.services.moderating import write


@pytest.fixture(autouse=True)
def _signed_in(client, visitor):
    client.force_login(visitor)


@pytest.fixture
def address(colleges):
    review = write(make_user("Secret Author"), make_entity(colleges), anonymous=True)
    return f"/report/{review.pk}/"


def test_a_report_needs_a_reason_and_counts_once(client, address):
    refused = client.post(address, {"note": "Look at this"})
    assert "Look at this" in refused.text
    assert "Secret Author" not in refused.text
    for _ in range(2):
        assert client.post(address, {"reason": "spam", "note": "Look"}).status_code == 302
    assert list(Report.objects.values_list("reason", "note")) == [("spam", "Look")]


def test_past_the_limit_a_report_keeps_what_was_typed(client, address, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"REPORT": (0, 60)}
    refused = client.post(address, {"reason": "spam", "note": "Look at this"})
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert "Look at this" in refused.text


def test_likely_duplicates_come_before_a_suggestion_is_sent(client, colleges):
    make_entity(colleges, "St. Mary's College", city="Moraga")
    form = {"name": "st marys colege", "website": "stmarys.example"}
    asked = client.post("/suggest/colleges/", form)
    assert "Moraga" in asked.text
    assert not Suggestion.objects.exists()
    for _ in range(2):
        client.post("/suggest/colleges/", form | {"checked": asked.context["checked"]})
    assert Suggestion.objects.get().website == "https://stmarys.example"


def test_only_a_web_address_is_taken_as_a_website(client, colleges):
    refused = client.post("/suggest/colleges/", {"name": "Oak", "website": "javascript:alert(1)"})
    assert "Give a web address" in refused.text


@pytest.mark.parametrize(
    ("name", "place", "found"),
    [
        ("Garfield High", "Seattle", ["Seattle", "Akron"]),
        ("garfeild high school", "akron", ["Akron", "Seattle"]),
        ("ecole polytechnique", "", ["Paris"]),
        ("Polytechnique École", "", ["Paris"]),
        ("Garfeild High", "", ["Akron", "Seattle"]),
        ("Fairview High School", "", []),
        ("Roosevelt High School", "Seattle", []),
        ("?!", "Paris", []),
    ],
)
def test_duplicates_are_found_as_people_type(colleges, name, place, found):
    for city in ("Akron", "Seattle"):
        make_entity(colleges, "Garfield High School", city=city)
    make_entity(colleges, "École Polytechnique", city="Paris")
    assert [entity.city for entity in likely_duplicates(colleges, name=name, place=place)] == found
