"""Who waits for whom, where categories have locks of their own."""

from contextlib import ExitStack

import pytest
from django.contrib.auth.models import update_last_login
from django.db import connection, transaction

from rankings.long_actions.catalogue import DeleteEntities
from rankings.long_actions.running import start
from rankings.models import Entity, EntityEdit, Review, Vote
from rankings.services.catalogue.categories import create_category
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.moderation.suspensions import suspend_account
from rankings.services.people.accounts import delete_account
from rankings.services.representatives.claims import claim_entity
from rankings.services.reviews.votes import set_vote
from rankings.services.reviews.writing import save_review
from rankings.services.write_lock import begin_change
from reviewsite.accounts.models import User
from reviewsite.refusals import NotAllowed
from reviewsite.waiting.writes import waiting_at_most
from tests.factories import make_entity, make_user
from tests.holding import elsewhere, uncommitted, wait_for_a_waiter
from tests.processes.running import wait_for

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock."),
]


@pytest.fixture
def elm(colleges):
    return make_entity(colleges)


@pytest.fixture
def oak(elm):
    return make_entity(create_category("schools"))


@pytest.fixture(params=["delete", "suspend"])
def remove(request, visitor, admin_user):
    if request.param == "delete":
        return lambda: delete_account(user=visitor)
    return lambda: suspend_account(user=visitor, reason="spam", by=admin_user)


def review_without_waiting(entity, user=None):
    with waiting_at_most(0.05):
        return save_review(user=user or make_user(), entity=entity, rating=3)[0]


def test_a_busy_category_that_an_account_never_touched_is_no_matter(visitor, elm, oak, remove):
    save_review(user=visitor, entity=elm, rating=5)
    with uncommitted(lambda: begin_change(oak.category_id)), waiting_at_most(0.05):
        remove()
    assert not Review.objects.visible().exists()


def test_waiting_for_one_category_holds_no_other_and_misses_no_review(visitor, elm, oak, remove):
    ash = make_entity(create_category("towns"))
    for entity in (elm, oak):
        save_review(user=visitor, entity=entity, rating=5)
    with ExitStack() as long_change:
        long_change.enter_context(uncommitted(lambda: begin_change(oak.category_id)))
        with elsewhere(remove), long_change:
            wait_for_a_waiter()
            other = review_without_waiting(elm)
            review_without_waiting(ash, visitor)
    assert list(Review.objects.visible()) == [other]


def test_a_review_that_is_on_its_way_elsewhere_goes_too(visitor, elm, remove):
    with ExitStack() as saving:
        saving.enter_context(uncommitted(lambda: save_review(user=visitor, entity=elm, rating=5)))
        with elsewhere(remove), saving:
            wait_for_a_waiter()
    assert not Review.objects.visible().exists()


def test_a_review_that_comes_too_late_is_refused_and_holds_nobody_up(visitor, elm, remove):
    def too_late():
        with pytest.raises(NotAllowed):
            save_review(user=visitor, entity=elm, rating=5)

    with ExitStack() as removal:
        removal.enter_context(uncommitted(remove))
        with elsewhere(too_late), removal:
            wait_for_a_waiter()
            other = review_without_waiting(elm)
    assert list(Review.objects.all()) == [other]


def test_decisions_in_two_categories_can_tell_one_person_at_once(visitor, elm, oak):
    def hide(entity):
        hide_reviews(reviews=entity.reviews.all(), reason="spam", by=None)

    for entity in (elm, oak):
        save_review(user=visitor, entity=entity, rating=5)
    with ExitStack() as sign_in:
        sign_in.enter_context(uncommitted(lambda: User.objects.update(has_unread_notices=False)))
        with elsewhere(lambda: hide(elm)), elsewhere(lambda: hide(oak)), sign_in:
            wait_for(lambda: visitor.notices.count() == 2, "both decisions")
    assert User.objects.get(pk=visitor.pk).has_unread_notices


def test_those_whom_a_long_action_tells_can_sign_in_meanwhile(
    visitor, admin_user, elm, monkeypatch
):
    def sign_in():
        with waiting_at_most(0.05):
            update_last_login(None, visitor)

    def half_way(_):
        with elsewhere(sign_in):
            pass

    save_review(user=visitor, entity=elm, rating=5)
    monkeypatch.setattr("rankings.services.catalogue.entities.begin_losing_values", half_way)
    start(DeleteEntities(by=admin_user, ids=[elm.pk]), back="/")
    visitor.refresh_from_db()
    assert visitor.last_login
    assert visitor.has_unread_notices


def test_deleting_an_account_keeps_no_lock_while_a_row_of_its_is_held(admin_user, elm):
    """Whoever holds the row may yet need the account, as for a line in the staff log."""
    leaver = make_user(is_staff=True, is_superuser=True)
    EntityEdit.objects.create(entity=elm, user=leaver, field="website", before="", after="")
    with ExitStack() as deleting:
        deleting.enter_context(transaction.atomic())
        DeleteEntities(by=admin_user, ids=[elm.pk]).perform()
        leaving = elsewhere(lambda: delete_account(user=leaver))
        with leaving, deleting, elsewhere(wait_for_a_waiter):  # A transaction sees no new waiter.
            pass
    assert (list(User.objects.all()), Entity.objects.count()) == ([admin_user], 0)


def test_a_claim_takes_back_a_vote_on_its_way_and_waits_for_nobody_elses(visitor, elm):
    own, other = (save_review(user=make_user(), entity=elm, rating=3)[0] for _ in range(2))
    neighbour = make_user()

    def claim():
        with waiting_at_most(5):
            claim_entity(user=visitor, entity=elm, statement="I am its head.")

    def vote(user, review):
        return uncommitted(lambda: set_vote(user=user, review=review, helpful=True))

    with vote(neighbour, other), ExitStack() as voting:
        voting.enter_context(vote(visitor, own))
        with elsewhere(claim), voting:
            wait_for_a_waiter()
    assert [vote.user for vote in Vote.objects.all()] == [neighbour]
    assert Review.objects.get(pk=own.pk).helpful_votes == 0
