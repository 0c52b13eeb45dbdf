import pytest

from rankings.services.reviews.questions import save_question
from tests.api.calls import API, problems, walk
from tests.factories import make_question


@pytest.fixture
def mine(colleges, elm):
    for label in ("Food", "Wifi"):
        make_question(colleges, label)
    return f"{API}/entities/{elm.pk}/my-review/"


def test_an_answer_stays_until_it_is_named(as_visitor, anyone, elm, mine):
    both = {"food": 2, "wifi": 5}
    assert as_visitor.put(mine, {"rating": 4, "answers": both}).json()["answers"] == both
    assert as_visitor.put(mine, {"rating": 3}).json()["answers"] == both
    assert as_visitor.patch(mine, {"answers": {"food": None}}).json()["answers"] == {"wifi": 5}
    assert walk(anyone, f"{API}/entities/{elm.pk}/reviews/")[0]["answers"] == {"wifi": 5}


def test_a_retired_answer_can_be_sent_back_or_removed_but_not_changed(as_visitor, colleges, mine):
    review = as_visitor.put(mine, {"rating": 4, "answers": {"food": 2}}).json()
    food = colleges.questions.get(slug="food")
    food.retired = True
    save_question(food)
    assert as_visitor.put(mine, review).json() == review
    assert "no longer asked" in as_visitor.patch(mine, {"answers": {"food": 3}}).text
    assert as_visitor.patch(mine, {"answers": {"food": None}}).json()["answers"] == {}


def test_a_wrong_answer_saves_nothing(as_visitor, visitor, mine):
    for answers in ({"fod": 3}, {"food": 0}, {"food": "3"}, {"food": True}, {"food": 2.5}, [3]):
        status, (field, _code) = problems(as_visitor.put(mine, {"rating": 4, "answers": answers}))
        assert (status, field.partition(".")[0]) == (400, "answers"), answers
    assert not visitor.reviews.exists()
