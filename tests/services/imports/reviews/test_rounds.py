"""Surveys whose ids start again at 1."""

from random import Random

import pytest

from rankings.models import Import, Review
from rankings.services.imports.undo import undo_import
from rankings.services.reviews.deletion import delete_reviews


def survey(year, *answers, header="ID"):
    rows = [f"{n},{year}-03-1{n} 09:01:10,{answer}\n" for n, answer in enumerate(answers, 1)]
    return f"{header},date,entity,rating\n" + "".join(rows)


FIRST = ["Pottery,5", "Pottery,3", "Weaving,4"]
SECOND = ["Pottery,1", "Weaving,2", "Weaving,1"]


@pytest.mark.parametrize("header", ["ID", "Response ID"])
def test_a_second_round_does_not_overwrite_the_first(site, header):
    site.reviews(survey(2024, *FIRST, header=header))
    second = survey(2025, *SECOND, header=header)
    message = site.refuses(site.reviews, second)
    assert "3 rows for reviews of another date or entity, first line 2" in message
    assert site.reviews(second, "--repeats", "add") == {"added": 3}
    assert site.stored("rating") == [1, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("answer", [[], ["--repeats", "skip"], ["--repeats", "add"]])
def test_each_round_is_known_again_in_a_longer_export_without_seconds(site, answer):
    rounds = {2023: FIRST, 2024: SECOND, 2025: FIRST}
    for year, answers in rounds.items():
        site.reviews(survey(year, *answers), "--repeats", "add")
    delete_reviews(Review.objects.filter(rating=2))
    for year, answers in rounds.items():
        assert site.reviews(survey(year, *answers), *answer) == {"unchanged": 3}
        longer = survey(year, *answers, "Pottery,4").replace(":10,", ",")
        assert site.reviews(longer, *answer) == {"added": 1, "unchanged": 3}
    assert Review.objects.count() == 11


def test_a_corrected_rating_reaches_the_review_of_its_own_round(site):
    site.reviews(survey(2024, "Elm,5"))
    site.reviews(survey(2025, "Elm,1"), "--repeats", "add")
    assert site.reviews(survey(2025, "Elm,2"), "--map", "review_id=ID") == {"updated": 1}
    assert site.stored("year", "rating") == [(2024, 5), (2025, 2)]


@pytest.mark.parametrize(
    ("header", "options", "stored"),
    [
        ("ID", ["--repeats", "skip"], (2024, 5)),
        ("ID", ["--repeats", "update"], (2025, 1)),
        ("ID", ["--map", "review_id=ID"], (2025, 1)),
        ("review_id", [], (2025, 1)),
    ],
)
def test_only_an_id_that_staff_vouch_for_moves_a_review_to_another_date(
    site, header, options, stored
):
    site.reviews(survey(2024, "Elm,5", header=header))
    site.reviews(survey(2025, "Elm,1", header=header), *options)
    assert site.stored("year", "rating") == [stored]


def test_a_file_read_in_another_date_order_is_no_new_round(site):
    file = "id,entity,rating,date\n1,Elm,5,01/02/2020\n"
    site.reviews(file, "--date-order", "mdy")
    assert site.reviews(file, "--date-order", "dmy") == {"updated": 1}


def test_an_undone_round_is_asked_about_again(site):
    site.reviews(survey(2024, *FIRST))
    site.reviews(survey(2025, *SECOND), "--repeats", "add")
    undo_import(Import.objects.latest("pk"), by=None)
    assert "--repeats add" in site.refuses(site.reviews, survey(2025, *SECOND))
    assert site.stored("year") == [2024] * 3


def undated(*answers, header="ID,entity,rating"):
    return f"{header}\n" + "".join(f"{n},{answer}\n" for n, answer in enumerate(answers, 1))


def drawn(seed, count, weights=(1, 1, 1, 1, 1)):
    return [f"Elm,{stars}" for stars in Random(seed).choices(range(1, 6), weights, k=count)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (FIRST, SECOND),
        (FIRST, ["Pottery,5", "Pottery,1", "Weaving,2"]),
        (drawn(1, 40), drawn(2, 25)),
        # Four rows in five agree by chance.
        (drawn(1, 200, (1, 1, 1, 7, 90)), drawn(2, 200, (1, 1, 1, 7, 90))),
    ],
)
def test_a_second_round_without_dates_is_asked_about_and_then_each_counts_once(site, first, second):
    site.reviews(undated(*first))
    assert "--repeats add" in site.refuses(site.reviews, undated(*second))
    assert site.reviews(undated(*second), "--repeats", "add") == {"added": len(second)}
    for answers in (first, second):
        assert site.reviews(undated(*answers)) == {"unchanged": len(answers)}
        assert site.reviews(undated(*answers, "Oak,4")) == {"added": 1, "unchanged": len(answers)}
    ratings = [int(answer[-1]) for answer in first + second]
    assert site.stored("rating") == sorted([*ratings, 4, 4])


@pytest.mark.parametrize("column", ["text", "author", "student_id"])
def test_equal_ratings_by_other_people_are_another_round(site, column):
    header = f"ID,entity,rating,{column}"
    site.reviews(undated("Elm,5,a", "Elm,4,b", header=header))
    assert "--repeats" in site.refuses(site.reviews, undated("Elm,5,c", "Elm,4,d", header=header))


def test_one_text_in_every_row_does_not_make_two_rounds_one(site):
    first, second = ([f"{answer},None" for answer in drawn(seed, 10)] for seed in (1, 2))
    header = "ID,entity,rating,text"
    site.reviews(undated(*first, header=header))
    assert "--repeats" in site.refuses(site.reviews, undated(*second, header=header))


def test_a_few_corrections_without_dates_reach_their_own_round(site):
    first, second = ["Elm,1", "Elm,2", "Elm,3", "Elm,4"] * 5, ["Elm,5", "Elm,4", "Elm,2"] * 7
    site.reviews(undated(*first))
    site.reviews(undated(*second), "--repeats", "add")
    delete_reviews(Review.objects.filter(rating=3))
    assert site.reviews(undated("Elm,4", *first[1:])) == {"updated": 1, "unchanged": 19}
    assert site.reviews(undated(*["Elm,1"] * 3, *second[3:])) == {"updated": 3, "unchanged": 18}


@pytest.mark.parametrize("column", ["text", "student_id"])
def test_a_row_with_its_reviews_text_or_reviewer_corrects_it(site, column):
    header = f"ID,entity,rating,{column}"
    site.reviews(undated("Elm,5,a", "Elm,4,b", header=header))
    assert site.reviews(undated("Elm,1,a", header=header)) == {"updated": 1}


@pytest.mark.parametrize(
    ("header", "options"),
    [("review_id", []), ("ID", ["--map", "review_id=ID"]), ("ID", ["--repeats", "update"])],
)
def test_ids_that_staff_vouch_for_update_without_dates(site, header, options):
    header += ",entity,rating"
    site.reviews(undated("Elm,5", "Elm,4", header=header))
    assert site.reviews(undated("Elm,1", "Elm,2", header=header), *options) == {"updated": 2}


def test_dates_in_only_one_file_leave_it_to_the_answers(site):
    site.reviews(undated(*FIRST))
    assert "say something else" in site.refuses(site.reviews, survey(2025, *SECOND))
    assert site.reviews(survey(2024, *FIRST)) == {"updated": 3}
