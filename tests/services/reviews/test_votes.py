from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from rankings.models import CategoryState, Review, Vote
from rankings.services.reviews.votes import set_vote, withdraw_votes
from rankings.services.reviews.writing import save_review
from reviewsite.refusals import NotAllowed
from tests.factories import add_reviews, make_entity, make_user


@pytest.fixture
def review(colleges):
    return add_reviews(make_entity(colleges), [4])[0]


def test_a_person_has_one_vote_and_it_touches_no_ranking(review, visitor):
    version = CategoryState.objects.get().version
    asked = [True, True, False, False, True]
    assert [set_vote(user=visitor, review=review, helpful=each) for each in asked] == [
        1,
        1,
        0,
        0,
        1,
    ]
    assert set_vote(user=make_user(), review=review, helpful=True) == 2
    withdraw_votes(visitor)
    assert Review.objects.get().helpful_votes == Vote.objects.count() == 1
    assert CategoryState.objects.get().version == version


def test_nobody_votes_for_their_own_review_or_a_hidden_one(review, visitor):
    own, _ = save_review(user=visitor, entity=review.entity, rating=5, anonymous=True)
    (hidden,) = add_reviews(review.entity, [1], status=Review.Status.HIDDEN)
    for refused, message in [(own, "your own"), (hidden, "no longer shown")]:
        with pytest.raises(NotAllowed, match=message):
            set_vote(user=visitor, review=refused, helpful=True)
    assert not Vote.objects.exists()


def test_votes_at_the_same_moment_are_counted_exactly(transactional_db, review):
    def vote(user):
        try:
            set_vote(user=user, review=review, helpful=True)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(vote, [make_user(), make_user()] * 3))
    assert Review.objects.get().helpful_votes == 2
