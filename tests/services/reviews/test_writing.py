from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from rankings.models import Entity
from rankings.services.reviews.writing import delete_own_review, save_review
from reviewsite.refusals import NotAllowed, RateLimited
from tests.factories import make_entity, make_user
from tests.services.moderating import counted, write


def test_an_edit_replaces_the_rating_and_keeps_the_date_and_the_rest(colleges, visitor):
    elm = make_entity(colleges)
    first = write(visitor, elm, 2, text="Cold\r\nrooms", anonymous=True)
    review, created = save_review(user=visitor, entity=elm, rating=4)
    review.refresh_from_db()
    assert (created, review.pk, review.written_at) == (False, first.pk, first.written_at)
    assert (review.text, review.anonymous, bool(review.edited_at)) == ("Cold\nrooms", True, True)
    assert counted(elm) == [4]


def test_an_author_sets_only_the_content(colleges, visitor):
    with pytest.raises(TypeError, match="cannot set helpful_votes, status"):
        write(visitor, make_entity(colleges), status="hidden", helpful_votes=9)


def test_saving_the_same_again_is_no_edit(colleges, visitor):
    elm = make_entity(colleges)
    write(visitor, elm)
    assert write(visitor, elm).edited_at is None


def test_a_locked_entity_takes_no_review_but_lets_one_be_deleted(colleges, visitor):
    elm = make_entity(colleges)
    write(visitor, elm)
    Entity.objects.update(locked=True)  # After the page was loaded.
    for user in (visitor, make_user()):
        with pytest.raises(NotAllowed, match="not taking reviews"):
            write(user, elm, 1)
    assert delete_own_review(user=visitor, entity=elm)
    assert not delete_own_review(user=visitor, entity=elm)
    assert counted(elm) == []


def test_the_sixty_first_save_in_an_hour_is_refused(colleges, visitor):
    elm = make_entity(colleges)
    for _ in range(60):
        write(visitor, elm)
    with pytest.raises(RateLimited, match="Try again in 60 minutes"):
        write(visitor, elm, 1)
    assert counted(elm) == [5]


def test_a_new_review_takes_seven_statements(colleges, visitor, django_assert_num_queries):
    elm = make_entity(colleges, ratings=[3] * 20)
    accounts_lock = connection.vendor == "postgresql"
    with django_assert_num_queries(7 + accounts_lock + 2):  # And the transaction's start and end.
        write(visitor, elm)


@pytest.mark.django_db(transaction=True)
def test_clicks_at_the_same_moment_give_one_review(colleges, visitor):
    elm = make_entity(colleges)

    def click(_):
        try:
            return save_review(user=visitor, entity=elm, rating=4)[1]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(click, range(4))) == [False, False, False, True]
    assert counted(elm) == [4]


def test_an_author_can_become_anonymous_on_a_locked_entity_and_no_more(colleges, visitor):
    elm = make_entity(colleges)
    write(visitor, elm, 2, text="Cold")
    Entity.objects.update(locked=True)
    with pytest.raises(NotAllowed):
        write(visitor, elm, 1, anonymous=True)
    for _double_click in range(2):
        assert write(visitor, elm, 2, text="Cold", anonymous=True).byline == "Anonymous"
    with pytest.raises(NotAllowed):
        write(visitor, elm, 2, anonymous=False)
