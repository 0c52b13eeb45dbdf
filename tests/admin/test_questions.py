import pytest

from rankings.models import Factor, RankedList, Recipe, StaffAction
from reviewsite.accounts.roles import EDITOR
from tests.factories import make_entity, make_question
from tests.services.moderating import write


@pytest.fixture
def editor(client_of):
    return client_of(EDITOR)


def asked(category):
    return [question.label for question in category.questions.asked()]


def test_an_editor_adds_orders_and_retires_questions(act, editor, colleges):
    from_its_list = {"_changelist_filters": f"category__id__exact={colleges.pk}"}
    assert "selected>Colleges" in editor.get("/admin/rankings/question/add/", from_its_list).text
    for label in ("Wifi", "Food", "Teaching"):
        question = {"category": colleges.pk, "label": label, "slug": label.lower()}
        editor.post("/admin/rankings/question/add/", question)
    again = editor.post("/admin/rankings/question/add/", question)
    assert "Another question in this category has that slug." in again.text
    assert asked(colleges) == ["Wifi", "Food", "Teaching"]

    wifi, food, _teaching = colleges.questions.all()
    act("reorder", [wifi], client=editor, **{str(wifi.pk): 9})
    act("retire", [food], client=editor)
    assert asked(colleges) == ["Teaching", "Wifi"]
    assert StaffAction.objects.latest("pk").action == "Retired a question"


def test_a_thirteenth_is_not_asked(act, editor, colleges):
    retired = make_question(colleges, retired=True)
    for _ in range(12):
        make_question(colleges)
    added = {"category": colleges.pk, "label": "More", "slug": "more"}
    assert "already asks 12" in editor.post("/admin/rankings/question/add/", added).text
    assert "already asks 12" in act("ask_again", [retired], client=editor).text
    assert len(asked(colleges)) == 12


def test_only_a_question_that_nothing_rests_on_is_deleted(act, editor, colleges, visitor):
    food, wifi, spare = (make_question(colleges, label) for label in ("Food", "Wifi", "Spare"))
    write(visitor, make_entity(colleges), answers={"food": 3})
    best = RankedList.objects.create(category=colleges, slug="best", name="Best")
    recipe = Recipe.objects.create(ranked_list=best, reason="A trial.")
    Factor.objects.create(recipe=recipe, question=wifi, percent=100)

    assert "its answers (1) would be lost" in act("delete_selected", [food], client=editor).text
    assert "in a recipe of Best" in act("delete_selected", [spare, wifi], client=editor).text
    assert asked(colleges) == ["Food", "Wifi", "Spare"]
    act("delete_selected", [spare], client=editor)
    assert asked(colleges) == ["Food", "Wifi"]
