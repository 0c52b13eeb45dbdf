import pytest

from rankings.models import Review, Suspension
from rankings.queries.moderation.queue import referred_reviews
from rankings.services.moderation.decisions import hide_reviews, restore_reviews
from rankings.services.moderation.referrals import approve_referred, hide_referred
from rankings.services.moderation.suspensions import (
    lift_suspensions,
    reinstate_account,
    suspend_account,
    suspend_authors,
)
from rankings.services.people.tokens import create_token
from rankings.services.reviews.deletion import remove_reviews
from reviewsite.refusals import NotAllowed
from tests.factories import make_entity
from tests.roles import make_editor, make_moderator
from tests.services.moderating import counted, notices, write
from tests.views.accounts.steps import sign_in


@pytest.fixture
def by(db):
    return make_moderator()


@pytest.fixture
def reviews(colleges, visitor):
    """One person's two signed reviews, and two anonymous ones."""
    return [write(visitor, make_entity(colleges), anonymous=number > 1) for number in range(4)]


def one(review):
    return Review.objects.filter(pk=review.pk)


def suspend(review, by):
    return suspend_authors(reviews=one(review), reason="spam", by=by)


def lift(review, by):
    return lift_suspensions(suspensions=Suspension.objects.filter(review=review), by=by)


def state(user):
    """Whether they can sign in, and a 1 for each review that is shown."""
    user.refresh_from_db()
    shown = [each.status == "visible" for each in user.reviews.order_by("pk")]
    return user.is_active, "".join(str(int(each)) for each in shown)


def test_each_suspension_hides_its_own_and_any_one_locks_the_account(reviews, visitor, by):
    signed, also_signed, anonymous, _ = reviews
    suspend(anonymous, by)
    assert state(visitor) == (False, "1101")
    assert (suspend(signed, by), suspend(also_signed, by), Suspension.objects.count()) == (1, 1, 2)
    assert state(visitor) == (False, "0001")
    lift(anonymous, by)
    assert state(visitor) == (False, "0011")
    lift(signed, by)
    assert state(visitor) == (True, "1111")
    assert notices(visitor) == ["suspended", "suspended", "lifted", "reinstated"]


def test_a_review_is_restored_while_its_author_stays_suspended(reviews, visitor, by):
    suspend(reviews[0], by)
    suspend(reviews[2], by)
    assert restore_reviews(reviews=one(reviews[1]) | one(reviews[2]), by=by) == 2
    assert state(visitor) == (False, "0111")


def test_superusers_are_told_and_decide_the_rest_for_good(reviews, visitor, by, admin_user):
    signed, also_signed, anonymous, other = reviews
    suspend(anonymous, by)
    assert notices(admin_user) == ["author_suspended"]
    assert list(referred_reviews()) == [signed, also_signed, other]
    with pytest.raises(NotAllowed):
        hide_referred(reviews=one(other), reason="fake", by=by)
    assert hide_referred(reviews=one(other), reason="fake", by=admin_user) == 1
    assert approve_referred(reviews=one(signed), by=admin_user) == 1
    assert list(referred_reviews()) == [also_signed]
    lift(anonymous, by)
    assert (state(visitor), list(referred_reviews())) == ((True, "1110"), [])


def test_the_rest_wait_for_a_superuser_while_any_suspension_stands(reviews, by):
    suspend(reviews[2], by)
    suspend(reviews[3], by)
    lift(reviews[2], by)
    assert list(referred_reviews()) == reviews[:2]


def test_lifting_a_superusers_suspension_leaves_one_over_an_anonymous_review(
    reviews, visitor, by, admin_user
):
    suspend(reviews[2], by)
    suspend_account(user=visitor, reason="abuse", by=admin_user)
    lift_suspensions(suspensions=Suspension.objects.filter(is_named=True), by=admin_user)
    assert state(visitor) == (False, "1101")


def test_staff_who_wrote_anonymously_lose_the_review_and_keep_their_account(colleges, by):
    editor = make_editor()
    review = write(editor, make_entity(colleges), anonymous=True)
    assert suspend(review, by) == 1
    assert (state(editor), notices(editor)) == ((True, "0"), ["hidden"])
    with pytest.raises(NotAllowed, match="until its suspension is lifted"):
        write(editor, review.entity, 2)
    assert lift(review, by) == 1
    assert state(editor) == (True, "1")


def test_only_a_superuser_lifts_the_suspension_of_staff_by_name(colleges, by, admin_user):
    review = write(make_editor(), make_entity(colleges))
    suspend(review, admin_user)
    with pytest.raises(NotAllowed):
        lift(review, by)
    assert lift(review, admin_user) == 1


def test_a_moderator_cannot_undo_a_superusers_suspension(reviews, visitor, by, admin_user):
    suspend(reviews[0], by)
    suspend_account(user=visitor, reason="abuse", by=admin_user)
    assert lift_suspensions(suspensions=Suspension.objects.all(), by=by) == 1
    assert state(visitor) == (False, "0011")


def test_reinstating_does_not_bring_signed_and_anonymous_back_together(
    reviews, visitor, by, admin_user
):
    suspend(reviews[0], by)
    suspend(reviews[2], by)
    assert reinstate_account(user=visitor, by=admin_user)
    assert state(visitor) == (True, "1101")
    lift(reviews[2], by)
    assert state(visitor) == (True, "1111")


def test_a_suspension_outlasts_its_review_and_tells_the_person_what_it_is_for(
    client, reviews, visitor, by, admin_user
):
    review = reviews[2]
    suspend(review, by)
    remove_reviews(reviews=one(review), reason="illegal", by=admin_user)
    told = sign_in(client, visitor.email).text
    assert f"Suspension {Suspension.objects.get().pk}." in told
    assert "no contact address yet" in told
    assert f"Review {review.pk} of {review.entity.name}" in told
    lift_suspensions(suspensions=Suspension.objects.all(), by=by)
    assert state(visitor) == (True, "111")


def test_reinstating_puts_each_review_back_as_it_was(colleges, visitor):
    by = make_moderator()
    shown, hidden, held, hidden_later = [write(visitor, make_entity(colleges)) for _ in range(4)]
    hide_reviews(reviews=one(hidden) | one(held), reason="spam", by=by)
    write(visitor, held.entity, 4)

    assert suspend_account(user=visitor, reason="abuse", by=by)
    assert not colleges.entities.filter(tallies__year__gt=0)
    assert hide_reviews(reviews=one(hidden_later), reason="personal", by=by) == 1

    assert reinstate_account(user=visitor, by=by)
    statuses = visitor.reviews.order_by("pk").values_list("status", flat=True)
    assert list(statuses) == ["visible", "hidden", "held", "hidden"]
    assert counted(shown.entity) == [5]


def test_suspension_stops_a_session_a_token_and_a_request_under_way(
    client, colleges, visitor, admin_user
):
    client.force_login(visitor)
    create_token(user=visitor, name="Script", days=30)
    suspend_account(user=visitor, reason="spam", by=admin_user)
    assert client.get("/accounts/").url.startswith("/accounts/login/")
    assert not visitor.api_tokens.exists()
    with pytest.raises(NotAllowed, match="suspended"):
        write(visitor, make_entity(colleges))  # With the account as it was read before.


def test_a_moderator_cannot_suspend_staff(colleges, visitor):
    by, editor = make_moderator(), make_editor()
    elm = make_entity(colleges, ratings=[1])
    for rating, user in enumerate((by, editor, visitor), 2):
        write(user, elm, rating)
    assert suspend_authors(reviews=Review.objects.all(), reason="fake", by=by) == 1
    assert counted(elm) == [1, 2, 3]
    with pytest.raises(NotAllowed):
        suspend_account(user=editor, reason="fake", by=by)
