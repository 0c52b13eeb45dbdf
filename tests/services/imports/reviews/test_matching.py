"""Which review a row is."""

from datetime import timedelta

import pytest
from django.utils import timezone

from rankings.models import Entity, Review
from rankings.services.catalogue.entities import delete_entities
from rankings.services.catalogue.merging import merge_entities
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.reviews.deletion import delete_reviews

BY_REVIEWER = "entity,userId,rating,date\n"
BY_ID = "entity,review_id,rating,text\n"
FILES = {
    "ids": BY_ID + "Elm,a,1,Spam\nElm,b,2,Rude\nOak,c,3,Fine\n",
    "reviewers": "entity,userId,rating,text\nElm,a,1,Spam\nElm,b,2,Rude\nOak,a,3,Fine\n",
    "neither": "entity,rating,text\nElm,1,Spam\nElm,2,Rude\nOak,3,Fine\n",
}


def test_of_one_reviewers_rows_the_latest_date_wins_and_then_the_later_line(site):
    rows = "Elm,a,1,2020-01-02\nElm,a,2,2020-01-02\nElm,a,3,2020-01-01\nOak,a,4,2020-01-01\n"
    assert site.reviews(BY_REVIEWER + rows) == {"added": 2, "superseded": 2}
    assert site.stored() == [("Elm", 2), ("Oak", 4)]
    later = "Elm,a,5,2019-01-01\nOak,a,5,2021-01-01\n"
    assert site.reviews(BY_REVIEWER + later) == {"updated": 1, "superseded": 1}
    assert site.stored("entity__name", "rating", "year") == [("Elm", 2, 2020), ("Oak", 5, 2021)]


@pytest.mark.parametrize("column", ["author,Anonymous", "reviewer,Al", "user_id,NA", "review_id,"])
def test_identical_rows_all_count_where_no_id_says_otherwise(site, column):
    header, value = column.split(",")
    assert site.reviews(f"entity,rating,{header}\n" + f"Elm,5,{value}\n" * 3) == {"added": 3}


def test_a_known_id_is_updated_and_keeps_what_the_file_does_not_say(site):
    site.reviews("entity,review_id,rating,date,title,text\nElm,1,2,2018-01-01,Hm,Old\n")
    assert site.reviews(BY_ID + "Elm,1,2,Old\n") == {"unchanged": 1}
    assert site.reviews(BY_ID + "Elm,1,5,New\n") == {"updated": 1}
    assert site.stored("rating", "year", "title", "text") == [(5, 2018, "Hm", "New")]


def test_an_id_that_names_another_entity_is_an_error(site):
    site.reviews(BY_ID + "Elm,1,5,\n")
    message = site.refuses(site.reviews, BY_ID + "Oak,1,5,\nOak,2,5,\nAsh,2,5,\n")
    assert 'Line 2, column "review_id": This id is a review of "Elm" on the site' in message
    assert 'Line 4, column "review_id": This id is a review of "Oak" on line 3' in message


def test_a_column_called_id_does_not_swallow_rows_when_it_is_the_entitys(site):
    assert "--map entity_id=id" in site.refuses(site.reviews, "id,name,rating\n1,Elm,5\n1,Elm,4\n")


def test_a_reviewer_counts_once_whichever_id_their_rows_have(site):
    both = "entity,review_id,reviewer_id,rating\n"
    site.reviews(BY_ID + "Elm,1,1,\n")
    assert site.reviews(both + "Elm,1,a,1\n") == {"updated": 1}
    assert site.reviews(both + "Elm,2,a,2\n") == {"updated": 1}
    assert site.reviews(both + "Elm,1,,3\nElm,3,a,4\n") == {"updated": 1, "superseded": 1}
    assert site.stored() == [("Elm", 4)]


@pytest.mark.parametrize("kind", FILES)
def test_a_file_imported_again_on_another_day_changes_nothing(site, time_machine, kind):
    site.reviews(FILES[kind])
    before = site.stored("pk", "written_at")
    time_machine.move_to(timezone.now() + timedelta(days=400))
    assert site.reviews(FILES[kind], "--repeats", "add") == {"unchanged": 3}
    assert site.stored("pk", "written_at") == before


def test_an_old_file_imported_again_does_not_undo_a_newer_one(site):
    for rating in (1, 5):
        site.reviews(BY_ID + f"Elm,1,{rating},\n")
    assert site.reviews(BY_ID + "Elm,1,1,\n") == {"superseded": 1}


def test_a_file_read_another_way_mends_its_own_reviews(site):
    file = "entity,rating,date\nElm,5,01/02/2020\n"
    site.reviews(file, "--date-order", "mdy")
    assert site.reviews(file, "--date-order", "dmy") == {"updated": 1}
    assert site.stored("written_at__month") == [2]


@pytest.mark.parametrize(
    ("repeats", "outcome"), [("skip", {"added": 2, "unchanged": 1}), ("add", {"added": 3})]
)
def test_staff_say_whether_equal_rows_of_another_file_are_new(site, repeats, outcome):
    site.reviews("entity,rating\nElm,5\n")
    file = "entity,rating\nOak,5\nElm,5\nElm,5\n"
    assert "first line 3" in site.refuses(site.reviews, file)
    assert site.reviews(file, "--repeats", repeats) == outcome
    assert site.reviews(file) == {"unchanged": 3}


def test_a_row_with_another_date_is_no_repeat(site):
    for day in ("2020-01-01", "2020-02-01"):
        assert site.reviews(f"entity,rating,date\nElm,5,{day}\n") == {"added": 1}


@pytest.mark.parametrize("kind", FILES)
def test_what_was_hidden_or_deleted_never_comes_back(site, kind):
    site.reviews(FILES[kind])
    hide_reviews(reviews=Review.objects.filter(rating=1), reason="spam", by=None)
    delete_reviews(Review.objects.filter(rating=2))
    delete_entities(Entity.objects.filter(name="Oak"))
    for file in (FILES[kind], FILES[kind].replace(",", ";")):
        assert site.reviews(file, "--repeats", "add") == {"unchanged": 3}
        assert site.stored("status") == ["hidden"]
        assert "hidden or deleted: 2 rows" in site.said
    assert Entity.objects.count() == 1


@pytest.mark.parametrize("kind", FILES)
def test_rows_follow_a_merge(site, kind):
    site.reviews(FILES[kind])
    elm, oak = Entity.objects.order_by("name")
    merge_entities(keep=elm, duplicates=[oak], by=None)
    before = site.stored()
    assert not {"added", "updated"} & site.reviews(FILES[kind]).keys()
    site.reviews("entity,rating\nOak,5\n")
    assert site.stored() == [*before, ("Elm", 5)]
