"""Ratings in words, dates in several forms, and scraped text."""

import pytest

from rankings.models import Answer, Review
from rankings.services.reviews.deletion import delete_reviews

SCRAPED = "Good.<br/><br/>Fish &amp; chips. 2 < 3 and <b>bold</b>"
FILE = f"school,rating,date,text\nElm,5,2024-01-05,{SCRAPED}\n"


def test_words_are_read_and_reported_and_unanswered_rows_are_counted(site):
    rows = ["Very satisfied,Agree", "neutral,No opinion", "Dissatisfied,", ",Agree", "NA,"]
    file = "school,rating,question:food\n" + "".join(f"Elm,{row}\n" for row in rows)
    assert site.reviews(file) == {"added": 3, "skipped": 2}
    assert site.stored("rating") == [2, 3, 5]
    assert [answer.rating for answer in Answer.objects.all()] == [4]
    assert '"Dissatisfied" is 2, "Neutral" is 3, "Very satisfied" is 5.' in site.said


def test_a_scale_settles_a_word_and_another_scale_updates_its_reviews(site):
    file = "school,rating\nElm,Good\nElm,Excellent\n"
    assert "--scale" in site.refuses(site.reviews, file, "--skip-invalid")
    site.reviews(file, "--scale", "Poor,Fair,Good,Very good,Excellent")
    assert site.stored("rating") == [3, 5]
    site.reviews(file, "--scale", "Bad,Poor,Fair,Good,Excellent")
    assert site.stored("rating") == [4, 5]


def test_the_report_says_which_zone_was_assumed(site):
    site.reviews("school,rating,date\nElm,5,2024/01/05 9:00 AM IST\n")
    assert "IST may mean several time zones. Such times are read as in the site's" in site.said


def test_breaks_and_ampersands_are_read_and_other_markup_is_text(site):
    site.reviews(FILE)
    assert site.stored("text") == ["Good.\n\nFish & chips. 2 < 3 and <b>bold</b>"]
    assert site.reviews(FILE + "\n", "--repeats", "skip") == {"unchanged": 1}


def test_an_export_comes_back_letter_for_letter(site):
    site.reviews(FILE)
    Review.objects.update(text=SCRAPED)
    export = site.export("reviews")
    assert site.reviews(export) == {"unchanged": 1}
    site.reviews(export, "--map", "review_id=", category="others")
    assert site.stored("text") == [SCRAPED] * 2


@pytest.mark.parametrize("is_deleted", [False, True])
def test_text_that_was_stored_with_its_markup_is_not_added_again(site, is_deleted):
    site.reviews(FILE)
    Review.objects.update(text=SCRAPED)
    if is_deleted:
        delete_reviews(Review.objects.all())
    assert site.reviews(FILE) == {"unchanged": 1}
    longer = FILE + "Elm,1,2024-02-01,New\n"
    assert site.reviews(longer, "--repeats", "skip") == {"added": 1, "unchanged": 1}
