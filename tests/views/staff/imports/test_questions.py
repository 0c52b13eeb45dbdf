import re

from rankings.models import Answer, Question
from tests.factories import make_question

SURVEY = "college,rating,food,wifi_rating,Еда,question:bar,question:gym\nElm,5,1,2,3,4,5"
NEW = "question:"


def test_any_column_can_feed_a_known_or_a_new_question(pages, colleges):
    make_question(colleges, "Food")
    choices = {"column_3": NEW, "label_3": "Wi-Fi <b>", "column_4": NEW, "column_6": ""}
    preview = pages.preview(SURVEY, **choices)
    new = re.search("New questions: (.*?)</li>", preview)[1]
    assert sorted(re.findall("“(.*?)”", new)) == ["Bar", "Wi-Fi <b>", "Еда"]
    assert Question.objects.count() == 1

    form = pages.client.get(f"{pages._address()}columns/").context["form"]
    assert {name: form[name].value() for name in choices} == choices
    assert form["column_2"].value() == "question:food"

    pages.load()
    assert list(Answer.objects.order_by("rating").values_list("question__slug", "rating")) == [
        ("food", 1),
        ("wi-fi-b", 2),
        ("eda", 3),
        ("bar", 4),
    ]
    form = pages.upload(SURVEY.encode(), "reviews").context["form"]
    assert form["column_3"].value() == "question:wi-fi-b"


def test_two_columns_cannot_feed_one_question(pages, colleges):
    make_question(colleges, "Food")
    assert "2 columns are set to “Food”" in pages.preview(SURVEY, column_3=NEW, label_3="food")
