"""One survey in two files, which differ in their columns or in the precision of their times."""

import pytest

from rankings.models import Review
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.reviews.deletion import delete_reviews
from rankings.services.reviews.writing import save_review
from tests.factories import make_entity

NOVEMBER = """review_id,reviewer_id,date,entity,rating,author,text
a,p,2025-11-18 21:38:53,Elm,5,Al,Kind teachers
b,q,2025-11-19 08:00:07,Oak,2,Bo,Loud halls
c,r,2025-11-20 12:15:41,Elm,4,Cy,Good library
"""
DECEMBER = """review_id,reviewer_id,date,entity,rating,author,text
a,p,2025-11-18 21:38,Elm,5,Al,Kind teachers
b,q,2025-11-19 08:00,Oak,2,Bo,Loud halls
c,r,2025-11-20 12:15,Elm,4,Cy,Good library
d,s,2025-12-14 09:30,Oak,3,Di,Better now
"""
SKIP = ("--repeats", "skip")


def without(*fields):
    return [f"--map={field}=" for field in fields]


NO_IDS = without("review_id", "reviewer_id")
WAYS = {
    "alike": (NO_IDS, NO_IDS),
    "text forgotten second": (NO_IDS, NO_IDS + without("text")),
    "text forgotten first": (NO_IDS + without("text"), NO_IDS),
    "each lacks another": (NO_IDS + without("author"), NO_IDS + without("text")),
    "date forgotten first": (NO_IDS + without("date", "author", "text"), NO_IDS),
    "date forgotten second": (NO_IDS, NO_IDS + without("date")),
    "ids forgotten first": (NO_IDS, []),
    "ids forgotten second": ([], NO_IDS),
}


@pytest.mark.parametrize(("first", "second"), WAYS.values(), ids=WAYS)
def test_a_survey_counts_once_and_what_was_removed_stays_so(site, first, second):
    site.reviews(NOVEMBER, *first)
    hide_reviews(reviews=Review.objects.filter(rating=2), reason="spam", by=None)
    delete_reviews(Review.objects.filter(rating=4))
    assert "--repeats skip" in site.refuses(site.reviews, DECEMBER, *second)
    assert site.reviews(DECEMBER, *second, *SKIP)["added"] == 1
    assert "added" not in site.reviews(NOVEMBER, *first)
    assert site.stored("rating", "status") == [(2, "hidden"), (3, "visible"), (5, "visible")]


def test_a_forgotten_column_is_filled_in_and_then_compared(site):
    site.reviews(NOVEMBER, *NO_IDS, *without("date", "text"))
    assert site.reviews(DECEMBER, *NO_IDS, *SKIP) == {"added": 1, "updated": 3}
    assert site.stored("written_at__day", "text")[1] == (18, "Kind teachers")
    assert site.reviews(DECEMBER.replace("2025", "2024"), *NO_IDS) == {"added": 4}


@pytest.mark.parametrize("ids", [[], without("review_id"), NO_IDS + list(SKIP)])
def test_a_file_without_seconds_leaves_the_stored_times_alone(site, ids):
    site.reviews(NOVEMBER, *ids)
    assert site.reviews(DECEMBER, *ids) == {"added": 1, "unchanged": 3}
    assert site.stored("written_at__second") == [0, 7, 41, 53]


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        (["2020-05-01 23:59:10.250"], ["2020-05-01 23:59:10"], 1),
        (["2020-05-01 23:59:10"], ["2020-05-01"], 1),
        (["2020-05-01 23:59:10"], ["2020-05-02"], 2),
        (["2020-05-01 23:59:10"], ["2020-05-01 23:58"], 2),
        (["2020-05-01 23:59:10"], ["2020-05-01 23:59:00", "2020-06-01 10:00:01"], 3),
    ],
)
def test_times_are_compared_at_the_coarser_precision_in_either_order(
    site, settings, one, other, count
):
    settings.TIME_ZONE = "America/New_York"
    for name, files in {"Elm": [one, other], "Oak": [other, one]}.items():
        for times in files:
            site.reviews("entity,rating,date\n" + "".join(f"{name},5,{t}\n" for t in times), *SKIP)
        assert Review.objects.filter(entity__name=name).count() == count


def test_an_empty_cell_is_not_a_forgotten_column(site):
    site.reviews("entity,rating,date,text\nElm,5,2020-01-01,\n")
    assert site.reviews("entity,rating,date,text\nElm,5,2020-01-01,Good\n") == {"added": 1}


def test_a_few_equal_ratings_do_not_make_a_dated_file_the_undated_one(site):
    site.reviews("entity,rating\n" + "Elm,5\n" * 5)
    assert site.reviews("entity,rating,date\nElm,5,2020-01-01\n", *SKIP) == {"added": 1}


def test_a_bare_rating_is_not_taken_for_a_visitors_review(site, colleges, visitor):
    save_review(user=visitor, entity=make_entity(colleges, "Elm"), rating=5, text="Mine")
    assert site.reviews("entity,rating\nElm,5\n", category="colleges") == {"added": 1}


def test_removed_words_stay_out_of_a_file_without_seconds_that_is_said_to_be_new(site):
    site.reviews(NOVEMBER, *NO_IDS)
    hide_reviews(reviews=Review.objects.filter(rating=2), reason="spam", by=None)
    delete_reviews(Review.objects.filter(rating=4))
    assert site.reviews(DECEMBER, *NO_IDS, "--repeats", "add") == {"added": 2, "unchanged": 2}


def test_a_few_rows_with_ids_are_known_by_their_exact_times(site):
    site.reviews(NOVEMBER, *NO_IDS, *without("text"))
    part = "".join(DECEMBER.splitlines(keepends=True)[:2])
    assert site.reviews(part, *without("reviewer_id", "text"), *SKIP) == {"unchanged": 1}


def test_an_undated_survey_is_known_in_a_file_that_names_some_reviewers(site):
    site.reviews("entity,rating\nElm,5\nElm,4\n")
    dated = "entity,rating,date,reviewer_id\nElm,5,2020-01-01,a\nElm,4,2020-01-02,\n"
    assert site.reviews(dated, *SKIP) == {"updated": 2}
