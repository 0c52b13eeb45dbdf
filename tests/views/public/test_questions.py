import pytest

from rankings.queries.reviews import question_priors
from rankings.queries.reviews.scores import question_scores
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import set_methodology
from rankings.services.reviews.questions import save_question
from tests.api.calls import API
from tests.clock import current_year
from tests.factories import add_answers, add_reviews, make_entity, make_question
from tests.services.moderating import write
from tests.views.public.reading import read


@pytest.fixture
def places(colleges):
    """For Food, m = (5 + 4 + 18 × 3) / 20 = 3.15. The rating's fixed m plays no part."""
    set_methodology(category=colleges, reason="A fixed prior.", prior_mean=4.5)
    food, _wifi = (make_question(colleges, label) for label in ("Food", "Wifi"))
    ash, birch = make_entity(colleges, "Ash"), make_entity(colleges, "Birch")
    for entity, stars in [(ash, 5), (ash, 5), (birch, 4)]:
        add_answers(*add_reviews(entity, [1], year=current_year() - 2, text="Hm"), {food: stars})
    refresh_live(colleges)
    return ash, birch


def test_a_new_answer_counts_at_once_under_the_stored_prior(client, visitor, places, monkeypatch):
    ash, _birch = places
    page = read(client, ash.get_absolute_url())
    assert "Food 3.46 2 answers Wifi No answers yet" in page  # (31.5 + 10) / 12
    assert "Food 5 ★" in page

    monkeypatch.delattr(question_priors, "load_histories")
    make_question(ash.category, "Sport")
    write(visitor, ash, answers={"food": 1, "sport": 5})
    page = read(client, ash.get_absolute_url())
    assert "Food 3.27 3 answers" in page  # (31.5 + 11) / 13
    assert "Sport 3.18 1 answer" in page  # (30 + 5) / 11


def test_a_retired_question_is_shown_only_with_answers(client, colleges, places):
    for question in colleges.questions.all():
        question.retired = True
        save_question(question)
    page = read(client, "/compare/?" + "&".join(f"id={each.pk}" for each in places))
    assert "Food No longer asked 3.46 2 answers 3.23 1 answer" in page
    assert "Wifi" not in page


def test_answers_age_with_the_half_life(colleges, places):
    set_methodology(category=colleges, reason="Decay.", half_life=2, prior_weight=4)
    asked = list(colleges.questions.all())
    [food], [wifi] = question_scores(places[:1], asked, refresh_live(colleges)).values()
    assert (food.value, food.reviews, wifi) == (pytest.approx((4 * 3.15 + 5) / 5), 2, None)


def test_the_api_gives_the_questions_and_their_scores(client, places):
    asked = client.get(f"{API}/categories/colleges/").json()["questions"]
    assert asked[0] == {"slug": "food", "label": "Food", "retired": False}
    scores = client.get(f"{API}/entities/{places[1].pk}/").json()["questions"]
    assert [(each["slug"], each["score"], each["answers"]) for each in scores] == [
        ("food", pytest.approx(35.5 / 11), 1),
        ("wifi", None, 0),
    ]
