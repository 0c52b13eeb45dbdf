import pytest

from rankings.models import Answer, AnswerTally, Category, Import, Question, Review
from rankings.models.tally import STAR_FIELDS
from rankings.services.imports.undo import undo_import
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.reviews.deletion import delete_reviews
from tests.factories import add_answers, add_reviews, make_entity, make_question

SURVEY = """\
school,rating,date,Hot meals,wifi
Elm,5,2020-01-01,4,2
Elm,3,2020-01-02,,1
Oak,1,2021-01-03,3 stars,NA
"""
BOTH = "--question", "food=Hot meals", "--question", "wifi=wifi"
LOADED = [(1, "food", 3), (3, "wifi", 1), (5, "food", 4), (5, "wifi", 2)]
WITH_IDS = "review_id,school,rating,date,question:food,question:wifi\n"


def answers():
    """Each as its review's rating, its question and its stars. The tallies must agree."""
    visible = Answer.objects.filter(review__status="visible")
    tallied = [
        ((tally.entity_id, tally.question_id, tally.year, stars))
        for tally in AnswerTally.objects.all()
        for stars, field in enumerate(STAR_FIELDS, 1)
        for _ in range(getattr(tally, field))
    ]
    given = visible.values_list("review__entity", "question", "review__year", "rating")
    assert sorted(tallied) == sorted(given)
    return sorted(Answer.objects.values_list("review__rating", "question__slug", "rating"))


def questions():
    return list(Question.objects.values_list("slug", "label"))


def undo():
    record = Import.objects.in_effect().filter(changed_anything=True).last()
    undo_import(record, by=None)
    return record.report["kept_edits"]


def test_questions_are_created_and_reported_but_not_by_a_dry_run(site):
    site.reviews(SURVEY, *BOTH, "--dry-run")
    assert 'Would create the category "schools", 2 entities, the question food' in site.said
    assert questions() == []

    assert site.reviews(SURVEY, *BOTH, "--label", "wifi=Wi-Fi") == {"added": 3}
    assert 'the question food ("Hot meals") and the question wifi ("Wi-Fi").' in site.said
    assert questions() == [("food", "Hot meals"), ("wifi", "Wi-Fi")]
    assert answers() == LOADED
    assert site.reviews(SURVEY, *BOTH) == {"unchanged": 3}
    assert questions() == [("food", "Hot meals"), ("wifi", "Wi-Fi")]


def test_a_column_is_found_by_its_key_or_a_known_slug_or_label(site):
    site.reviews(SURVEY, *BOTH, "--label", "wifi=Feedback")
    site.reviews("school,rating,FOOD,feedback,Question:class_size\nAsh,2,1,5,4")
    assert {(2, "food", 1), (2, "wifi", 5), (2, "class_size", 4)} < set(answers())
    assert questions()[2:] == [("class_size", "Class size")]
    assert site.stored("text") == [""] * 4
    site.reviews("school,rating,question:food,question:bar\nFir,4,1,1", "--question=bar=")
    assert len(questions()) == 3


def test_missing_applies_to_answers_and_rescale_does_not(site):
    content = "school,rating,question:food\nElm,10,2\nOak,1,0.0"
    site.reviews(content, "--rescale=1:10", "--missing=0")
    assert answers() == [(5, "food", 2)]


@pytest.mark.parametrize(
    ("cells", "options", "cause"),
    [
        ("0", [], 'Line 2, column "food": "0" is not a whole number from 1 to 5. If 0 means no'),
        ("3.5", [], '"3.5" is not a whole number from 1 to 5.\n'),
        ("4/10", [], '"4/10" is not on the scale of 1 to 5'),
        ("9 8", ["--rescale=1:10", "--skip-invalid"], 'Most answers in column "food" are above 5'),
        ("1", ["--question=wifi=wi"], 'There is no column "wi" for the question wifi.'),
        ("1", ["--question=a b=food"], '"a b" cannot be the slug of a question.'),
        ("1", ["--question=food=rating"], "--question gives one question two columns."),
        ("1", ["--label=fod=Food"], 'label for the question "fod", but no column feeds it.'),
        ("1", [f"--label=food={'x' * 201}"], "The limit is 200."),
    ],
)
def test_bad_answers_and_options_name_their_cause(site, cells, options, cause):
    content = "school,rating,food\n" + "".join(f"Elm,4,{c}\n" for c in [*cells.split(), "2"])
    assert cause in site.refuses(site.reviews, content, "--question=food=food", *options)
    assert questions() == []


def test_a_thirteenth_question_is_refused_and_a_retired_one_stays_retired(site, colleges):
    make_question(colleges, "Old", retired=True)
    header = ",".join(f"question:q{number}" for number in range(13))
    content = f"school,rating,old,{header}\nElm,4,3{',1' * 13}"
    for options in (["--dry-run"], []):
        said = site.refuses(site.reviews, content, *options, category="colleges")
        assert "at most 12 questions. This one asks 0, and the file would add 13." in said
    site.reviews(content, "--question=q12=", category="colleges")
    assert 'Retired, so not asked on the review form: "Old".' in site.said
    assert (4, "old", 3) in answers()
    assert Question.objects.asked().count() == 12


def test_a_file_that_is_loaded_again_with_its_questions_gains_their_answers(site):
    site.reviews(SURVEY)
    assert site.reviews(SURVEY, "--question=food=wifi") == {"updated": 2, "unchanged": 1}
    assert site.reviews(SURVEY, *BOTH) == {"updated": 3}
    assert answers() == LOADED
    assert site.reviews(SURVEY, "--question=food=wifi", "--question=wifi=") == {"updated": 3}
    undo()
    assert answers() == LOADED
    undo()
    assert (answers(), questions()) == ([(3, "food", 1), (5, "food", 2)], [("food", "wifi")])
    undo()
    assert (answers(), questions(), Review.objects.count()) == ([], [], 3)


def test_an_old_file_adds_answers_without_taking_back_corrections(site):
    old = "review_id,school,rating,food,wifi\n1,Elm,5,4,4\n2,Elm,3,0,2"
    site.reviews(old)
    site.reviews("review_id,school,rating,question:food\n1,Elm,4,1")
    again = "--question=wifi=wifi", "--missing=0"
    assert site.reviews(old, *again) == {"updated": 2}
    assert answers() == [(3, "wifi", 2), (4, "food", 1), (4, "wifi", 4)]
    site.reviews("review_id,school,rating,wifi\n2,Elm,3,5")
    assert site.reviews(old, *again) == {"superseded": 2}


def test_an_update_replaces_the_answers_that_it_has_columns_for_until_it_is_undone(site):
    site.reviews(f"{WITH_IDS}a,Elm,5,2020-01-01,4,2\nb,Elm,3,2020-01-01,1,1")
    before = answers()
    mended = "review_id,school,rating,date,food\na,Elm,4,2021-01-01,3\nb,Elm,3,2020-01-01,"
    assert site.reviews(mended, "--label=food=Meals") == {"updated": 2}
    assert answers() == [(3, "wifi", 1), (4, "food", 3), (4, "wifi", 2)]
    assert questions() == [("food", "Meals"), ("wifi", "Wifi")]
    undo()
    assert (answers(), questions()) == (before, [("food", "Food"), ("wifi", "Wifi")])


def test_rows_without_ids_are_told_apart_by_their_answers(site):
    header, row = "school,rating,date,question:food\n", "Elm,5,2020-01-01,{}\n".format
    site.reviews(header + row(1) + row(2))
    longer = header + row(3) + row(2) + row(1)
    assert site.reviews(longer, "--repeats=skip") == {"added": 1, "unchanged": 2}
    wider = "school,rating,date,food,question:wifi\n" + row("2,4") + row("1,5")
    assert site.reviews(wider, "--repeats=skip") == {"updated": 2}
    by_review = [sorted(r.answers.values_list("rating", flat=True)) for r in Review.objects.all()]
    assert sorted(by_review) == [[1, 5], [2, 4], [3]]


def test_a_new_round_that_differs_only_in_its_answers_replaces_nothing_unasked(site):
    def survey(*food):
        rows = (f"{number},Elm,5,{stars}\n" for number, stars in enumerate(food, 1))
        return "id,school,rating,question:food\n" + "".join(rows)

    site.reviews(survey(1, 2, 3, 4))
    assert "--repeats add" in site.refuses(site.reviews, survey(5, 5, 4, 3))
    assert site.reviews(survey(5, 5, 4, 3), "--repeats=update") == {"updated": 4}
    assert [stars for *_, stars in answers()] == [3, 4, 5, 5]


def test_hidden_and_deleted_reviews_gain_no_answers(site):
    site.reviews(SURVEY)
    hide_reviews(reviews=Review.objects.filter(rating=5), reason="spam", by=None)
    delete_reviews(Review.objects.filter(rating=3))
    assert site.reviews(SURVEY, *BOTH) == {"updated": 1, "unchanged": 2}
    assert answers() == [(1, "food", 3)]


def test_an_undo_keeps_a_question_that_is_used_or_was_edited(site):
    site.reviews(SURVEY, *BOTH, "--question=stars=rating", "--map=rating=rating")
    Question.objects.filter(slug="stars").update(label="Mine")
    (review,) = add_reviews(make_entity(Category.objects.get(), "Ash"), [2])
    add_answers(review, {Question.objects.get(slug="wifi"): 5})
    assert undo() == ['"Mine" (label)']
    assert (answers(), questions()) == ([(2, "wifi", 5)], [("stars", "Mine"), ("wifi", "wifi")])


def test_an_export_changes_nothing_at_home_and_fills_an_empty_category(site):
    header = ",".join(f"question:q{number}" for number in range(10))
    site.reviews(SURVEY, *BOTH)
    site.reviews(f"school,rating,{header}\nAsh,2{',5' * 10}")
    Question.objects.filter(slug="food").update(retired=True)
    site.reviews("school,rating,question:last\nFir,4,1")
    exported, before = site.export("reviews"), answers()
    assert exported.splitlines()[0].endswith("question:q9,question:last,question:food")
    assert site.reviews(exported) == {"unchanged": 5}

    assert site.reviews(exported, category="copy") == {"added": 5}
    assert answers() == sorted(before * 2)
    assert Question.objects.get(category__slug="copy", retired=True).slug == "food"


def test_the_export_of_a_category_without_reviews_carries_its_questions(site, colleges):
    make_question(colleges, "Food")
    site.reviews(site.export("reviews", category="colleges"))
    assert questions() == [("food", "Food")] * 2


def test_an_export_has_the_answers_to_more_questions_than_one_number_holds(site, colleges):
    given = {make_question(colleges, f"Q{n}", retired=True): n % 6 for n in range(20)}
    [review] = add_reviews(make_entity(colleges), [3])
    add_answers(review, {question: stars for question, stars in given.items() if stars})

    row = site.export("reviews", category="colleges").splitlines()[1]
    assert row.endswith(",,1,2,3,4,5,,1,2,3,4,5,,1,2,3,4,5,,1")
