from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection

from rankings.models import Claim, Review, StaffAction, Vote
from rankings.queries.representatives.claims import claims_for
from rankings.queries.representatives.representatives import represents
from rankings.services.catalogue.merging import merge_entities
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.moderation.suspensions import suspend_authors
from rankings.services.representatives.claims import claim_entity, decide_claim, withdraw_claim
from rankings.services.reviews.votes import set_vote
from reviewsite.refusals import NotAllowed, Refusal
from tests.factories import make_entity, make_representative, make_user
from tests.roles import make_moderator
from tests.services.moderating import counted, notices, write

APPROVED, DECLINED = Claim.Status.APPROVED, Claim.Status.DECLINED


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm", ratings=[3])


def claim(user, entity):
    return claim_entity(user=user, entity=entity, statement="I am its head.")


def test_a_waiting_claim_takes_back_votes_and_bars_more_until_it_is_withdrawn(elm, visitor):
    review, elsewhere = elm.reviews.get(), write(make_user(), make_entity(elm.category))
    for each in (review, elsewhere):
        set_vote(user=visitor, review=each, helpful=True)
    assert claim(visitor, elm) == claim(visitor, elm)
    assert list(Review.objects.order_by("pk").values_list("helpful_votes", flat=True)) == [0, 1]
    with pytest.raises(NotAllowed, match="You have claimed the page of Elm"):
        set_vote(user=visitor, review=review, helpful=True)
    with pytest.raises(NotAllowed, match="You have claimed the page of Elm"):
        write(visitor, elm)
    withdraw_claim(user=visitor, entity=elm)
    write(visitor, elm)
    assert counted(elm) == [3, 5]


def test_even_a_hidden_review_must_go_first_and_the_refusal_leaves_no_trace(elm, visitor):
    write(visitor, elm, anonymous=True)
    hide_reviews(reviews=visitor.reviews.all(), reason="spam", by=None)
    lines = StaffAction.objects.count()
    with pytest.raises(NotAllowed, match="Delete your review of Elm first"):
        claim(visitor, elm)
    assert (Claim.objects.count(), StaffAction.objects.count()) == (0, lines)


@pytest.mark.django_db(transaction=True)
def test_a_claim_at_the_moment_of_a_review_or_a_vote_never_leaves_both(elm):
    review, people = elm.reviews.get(), [make_user() for _ in range(6)]

    def attempt(act):
        with suppress(NotAllowed):
            act()
        connection.close()

    with ThreadPoolExecutor(3) as pool:
        for user in people:
            acts = [
                lambda user=user: set_vote(user=user, review=review, helpful=True),
                lambda user=user: claim(user, elm),
                lambda user=user: write(user, elm),
            ]
            list(pool.map(attempt, acts))
    for user in people:
        has = (user.claims.exists(), user.reviews.exists(), user.votes.exists())
        assert has in [(True, False, False), (False, True, True)]
    assert Review.objects.get(pk=review.pk).helpful_votes == Vote.objects.count()


def test_a_claim_is_decided_once_by_someone_else_who_has_no_stake(elm, admin_user):
    own, moderator = claim(admin_user, elm), make_moderator()
    with pytest.raises(NotAllowed, match="your own claim"):
        decide_claim(claim=own, status=APPROVED, by=admin_user)
    with pytest.raises(NotAllowed, match="a colleague must"):
        decide_claim(claim=own, status=APPROVED, by=make_representative(elm, make_moderator()))
    decide_claim(claim=own, status=DECLINED, reason="Not on its staff page.", by=moderator)
    with pytest.raises(Refusal, match="decided or withdrawn meanwhile"):
        decide_claim(claim=own, status=APPROVED, by=moderator)
    assert admin_user.notices.get().text == (
        "Your claim to represent Elm was declined. Staff wrote: Not on its staff page."
    )
    assert StaffAction.objects.get().action == "Declined a claim"


def test_a_merge_leaves_one_claim_and_no_review_and_tells_only_its_person(elm, visitor):
    twin, third = make_entity(elm.category), make_entity(elm.category)
    write(visitor, elm)
    set_vote(user=visitor, review=elm.reviews.get(user=None), helpful=True)
    claim(visitor, twin)
    make_representative(third, visitor)
    merge_entities(keep=elm, duplicates=[twin, third], by=make_moderator())
    assert list(visitor.claims.values_list("entity", "status")) == [(elm.pk, "approved")]
    assert (counted(elm), notices(visitor), Vote.objects.count()) == ([3], ["conflict"], 0)
    assert set(StaffAction.objects.values_list("action", flat=True)) == {"Merged an entity"}


@pytest.mark.parametrize("is_theirs", [True, False])
def test_a_moderator_cannot_merge_to_see_whose_an_anonymous_review_is(elm, visitor, is_theirs):
    twin = make_entity(elm.category)
    write(visitor, elm, anonymous=True)
    make_representative(twin, visitor if is_theirs else None)
    with pytest.raises(NotAllowed, match="Only a superuser can merge"):
        merge_entities(keep=elm, duplicates=[twin], by=make_moderator())


def test_a_suspension_ends_the_powers_and_shows_staff_nothing(elm):
    head, moderator = make_representative(elm), make_moderator()
    claim(head, make_entity(elm.category))
    write(head, make_entity(elm.category), anonymous=True)
    suspend_authors(reviews=head.reviews.all(), reason="spam", by=moderator)
    assert not represents(head, elm)
    listed = claims_for(moderator)
    assert (listed.approved().count(), listed.waiting().count()) == (1, 1)


def test_staff_cannot_reach_a_critic_through_a_review_of_something_else(elm, visitor):
    head = make_representative(elm, make_moderator())
    write(visitor, elm, 1)
    elsewhere = write(visitor, make_entity(elm.category))
    with pytest.raises(NotAllowed, match="You have claimed Elm"):
        suspend_authors(reviews=Review.objects.filter(pk=elsewhere.pk), reason="spam", by=head)
    assert counted(elm) == [1, 3]
