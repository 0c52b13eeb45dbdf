"""Reading a file of reviews. Which review a row is, is in test_identity.py."""

from datetime import UTC, date, datetime

import pytest
from django.db import transaction

from rankings.models import Edition, Entity, Import, Review
from rankings.services.imports.reviews import rows as review_rows
from rankings.services.imports.reviews import writing as review_writing


def test_a_row_becomes_a_review_and_the_live_ranking_follows(site):
    text = "é" * 20_000
    file = f"School,Stars,timestamp,username,Title,Comment\nElm,4/5,1533045900,Al,Good,{text}\n"
    assert site.reviews(file) == {"added": 1}
    when = datetime(2018, 7, 31, 14, 5, tzinfo=UTC)
    review = Review.objects.visible().get(written_at=when, year=2018, rating=4, reviewer=None)
    assert (review.byline, review.title, review.text) == ("Al", "Good", text)
    assert Edition.objects.live().get().reviews == 1
    assert "publish_rankings --category schools --all-years" in site.said


def test_the_year_is_that_of_the_sites_time_zone(site, settings):
    settings.TIME_ZONE = "America/New_York"
    site.reviews("entity,rating,date\nElm,1,2019-01-01T03:00Z\nElm,2,2019-01-01\n")
    assert site.stored("rating", "year") == [(1, 2018), (2, 2019)]


def test_map_wins_over_a_header_and_can_ignore_one(site):
    site.reviews("entity,rating,y,text\nElm,1,5,No\n", "--map", "rating=Y", "--map", "text=")
    assert site.stored("rating", "text") == [(5, "")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], '"stars" and "star rating" could each be the rating'),
        (["--map", "rating=mark"], 'There is no column "mark" for --map rating. The file\'s col'),
        (["--map", "grade=stars"], 'the field "grade", which does not exist'),
        (["--map", "rating=stars", "--map", "rating=date"], "one field two columns"),
        (["--map", "rating=stars"], "--date-order"),
        (["--map", "rating=stars", "--rescale", "5"], "not a scale"),
        (["--map", "rating=stars", "--default-date", "2999-01-01"], "in the future"),
    ],
)
def test_an_open_question_names_the_option_that_settles_it(site, options, message):
    file = "entity,stars,star rating,date\nElm,5,4,01/02/2020\n"
    assert message in site.refuses(site.reviews, file, *options)


def test_the_categorys_own_word_settles_which_column_names_the_entity(site):
    file = "Name,School,Rating\nAl,Elm,5\n"
    assert "could each be the entity" in site.refuses(site.reviews, file, category="teachers")
    site.reviews(file)
    assert site.stored("entity__name", "author") == [("Elm", "")]


def test_a_bad_row_stops_everything_unless_it_is_skipped(site):
    file = "entity,Stars\nElm,5\nOak,4.5\nAsh,4,oops\n"
    message = site.refuses(site.reviews, file)
    assert 'Line 3, column "Stars": "4.5" is not a whole number from 1 to 5' in message
    assert site.reviews(file, "--skip-invalid") == {"added": 1, "skipped": 2}
    assert "Skipped: Line 4: The row has more cells" in site.said
    assert list(Entity.objects.values_list("name", flat=True)) == ["Elm"]


def test_skipping_every_row_is_no_success(site):
    assert "1 of 1 row" in site.refuses(site.reviews, "entity,rating\nElm,x\n", "--skip-invalid")


def test_empty_dates_need_a_default(site):
    file = "entity,rating,date\nElm,1,2018-07-31\nElm,2,\nElm,3,N/A\n"
    assert site.refuses(site.reviews, file).count("--default-date") == 2
    site.reviews(file, "--default-date", "2020-05-01")
    assert site.stored("year") == [2018, 2020, 2020]


def test_a_file_without_dates_is_dated_today_and_says_so(site, time_machine):
    time_machine.move_to(datetime(2031, 3, 4, tzinfo=UTC))
    site.reviews("entity,rating\nElm,5\n")
    assert site.stored("written_at__date") == [date(2031, 3, 4)]
    assert "dated today, 2031-03-04" in site.said


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (",Ash", 'No entity has the name "Ash"'),
        ("9,", 'No entity has the id "9"'),
        (",elm", '"elm" fits 2 entities, with the ids "1", "2"'),
        ("1,Oak", 'The id "1" belongs to "Elm", not to "Oak"'),
        (",", "names no entity"),
    ],
)
def test_an_entity_is_never_guessed(site, row, message):
    site.entities("id,name\n1,Elm\n2,Elm\n3,Oak\n")
    assert message in site.refuses(site.reviews, f"entity_id,entity,rating\n{row},5", create=False)


def test_an_entity_known_only_by_its_id_takes_that_as_its_name(site):
    site.reviews("entity_id,rating\n007,5\n7,4\n")
    assert site.stored() == [("007", 5), ("7", 4)]
    site.reviews("entity_id,rating\n7.0,3\n")
    assert Entity.objects.count() == 2


def test_an_email_address_is_not_shown_as_the_author(site):
    site.reviews("entity,rating,user\nElm,5,al@example.com\nElm,4,@al\n")
    assert site.stored("author") == ["", "@al"]


def test_a_failure_in_the_last_step_leaves_nothing(site, monkeypatch):
    def fail(reviews):
        raise OSError("No space left on device")

    monkeypatch.setattr(review_writing, "count_reviews", fail)
    assert "No space" in site.refuses(site.reviews, "entity,rating\nElm,5\n")
    assert not Import.objects.exists()


def test_a_file_past_the_limit_of_rows_is_refused(site, monkeypatch):
    monkeypatch.setattr(review_rows, "MAX_ROWS", 2)
    assert "over 2 rows" in site.refuses(site.reviews, "entity,rating\n" + "Elm,5\n" * 3)


def test_queries_do_not_grow_with_rows(site, django_assert_max_num_queries):
    def queries_to_load(count):
        file = "entity,rating\n" + "".join(f"School {n % 500},{n % 5 + 1}\n" for n in range(count))
        with transaction.atomic():
            with django_assert_max_num_queries(150) as queries:
                assert site.reviews(file) == {"added": count}
            transaction.set_rollback(True)
        return len(queries)

    assert queries_to_load(6000) == queries_to_load(9000)
