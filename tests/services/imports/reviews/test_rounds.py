"""Surveys whose ids start again at 1."""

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
