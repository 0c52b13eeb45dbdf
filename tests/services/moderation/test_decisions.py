import pytest
from django.core import mail

from rankings.models import Review, StaffAction, Suspension
from rankings.queries.moderation.queue import reviews_to_judge
from rankings.services.catalogue.entities import delete_entities
from rankings.services.moderation.decisions import dismiss_reports, hide_reviews, restore_reviews
from rankings.services.moderation.reports import report_review
from rankings.services.moderation.suspensions import lift_suspensions, suspend_authors
from rankings.services.reviews.deletion import remove_reviews
from rankings.services.reviews.writing import delete_own_review
from reviewsite.refusals import NotAllowed, Refusal
from tests.factories import make_entity, make_user, run_jobs
from tests.services.moderating import counted, notices, write


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm College")


@pytest.fixture
def review(elm, visitor):
    return write(visitor, elm, 1, text="Dreadful")


@pytest.fixture
def reader(review):
    """Someone who has reported the review."""
    reader = make_user("Reader")
    report_review(user=reader, review=review, reason="abuse")
    return reader


@pytest.fixture
def hide(admin_user):
    return lambda reason="spam": hide_reviews(
        reviews=Review.objects.all(), reason=reason, by=admin_user
    )


def test_reports_alone_hide_nothing(elm, review):
    for _ in range(5):
        report_review(user=make_user(), review=review, reason="fake")
    assert counted(elm) == [1]
    assert list(reviews_to_judge()) == [review]


def test_hiding_tells_the_author_why_and_the_reporter_the_outcome(
    elm, visitor, reader, hide, settings
):
    settings.HAS_MAIL_SERVER = True
    assert (hide(), hide()) == (1, 0)
    assert counted(elm) == []
    told = "A moderator hid your review of Elm College. It no longer counts. Reason: Spam or"
    assert visitor.notices.get().text.startswith(told)
    assert notices(reader) == ["upheld"]
    assert not reviews_to_judge()
    run_jobs()
    assert [message.to for message in mail.outbox] == [[visitor.email], [reader.email]]
    assert told in mail.outbox[0].body


@pytest.mark.parametrize("reason", ["", "too negative"])
def test_hiding_needs_a_reason_from_the_list(elm, review, hide, reason):
    with pytest.raises(Refusal, match="Choose a reason"):
        hide(reason)
    assert counted(elm) == [1]


def test_hiding_is_reversed_and_both_are_logged(elm, review, visitor, hide, admin_user):
    hide()
    assert restore_reviews(reviews=Review.objects.all(), by=admin_user) == 1
    assert counted(elm) == [1]
    assert notices(visitor) == ["hidden", "restored"]
    assert list(StaffAction.objects.order_by("pk").values_list("action", "target", "reason")) == [
        ("Hid a review", f"Review {review.pk} of Elm College", "Spam or advertising"),
        ("Restored a review", f"Review {review.pk} of Elm College", ""),
    ]
    delete_own_review(user=visitor, entity=elm)
    assert write(visitor, elm).status == "visible"


def test_an_imported_review_is_hidden_and_restored_with_nobody_to_tell(colleges, hide):
    oak = make_entity(colleges, ratings=[4])
    assert (hide(), counted(oak)) == (1, [])
    assert (restore_reviews(reviews=Review.objects.all(), by=None), counted(oak)) == (1, [4])


def test_an_author_is_told_when_the_entity_is_deleted(colleges, review, visitor):
    delete_entities(colleges.entities.all())
    assert visitor.notices.get().text.startswith("Elm College is no longer listed")


def test_an_edit_of_a_hidden_review_waits_for_a_moderator(elm, review, visitor, hide):
    hide()
    assert write(visitor, elm, 1, text="Dreadful").status == "hidden"
    assert write(visitor, elm, 2).status == "held"
    assert write(visitor, elm, 3).status == "held"
    assert counted(elm) == []
    assert reviews_to_judge().get().screening.reason == "spam"


def test_deleting_and_posting_again_never_gets_round_hiding(elm, review, visitor, hide):
    hide()
    for _ in range(3):
        delete_own_review(user=visitor, entity=elm)
        assert write(visitor, elm).status == "held"
    assert counted(elm) == []
    assert write(make_user(), elm).status == "visible"


def test_a_review_that_staff_deleted_is_held_when_it_returns(elm, review, visitor, admin_user):
    assert remove_reviews(reviews=Review.objects.all(), reason="illegal", by=admin_user) == 1
    assert write(visitor, elm).status == "held"
    assert notices(visitor) == ["removed", "held"]


def test_a_dismissed_report_is_reopened_only_after_an_edit(
    elm, review, reader, visitor, admin_user
):
    assert dismiss_reports(reviews=Review.objects.all(), by=admin_user) == 1
    assert (notices(reader), notices(visitor), counted(elm)) == (["dismissed"], [], [1])
    assert not report_review(user=reader, review=review, reason="spam")[1]
    write(visitor, elm, 1, text="Worse")
    assert report_review(user=reader, review=review, reason="spam")[1]
    assert list(reviews_to_judge()) == [review]


@pytest.mark.parametrize("by_suspension", [False, True])
def test_a_reporter_is_told_of_a_restore_and_can_report_again(
    review, reader, hide, admin_user, by_suspension
):
    if by_suspension:
        suspend_authors(reviews=Review.objects.all(), reason="spam", by=admin_user)
        lift_suspensions(suspensions=Suspension.objects.all(), by=admin_user)
    for _ in range(2):
        hide()
        restore_reviews(reviews=Review.objects.all(), by=admin_user)
    assert notices(reader) == ["upheld", "reversed"]
    assert report_review(user=reader, review=review, reason="spam")[1]
    assert not report_review(user=reader, review=review, reason="spam")[1]
    assert list(reviews_to_judge()) == [review]


def test_a_reporter_is_told_when_the_author_deletes_the_review(elm, reader, visitor):
    delete_own_review(user=visitor, entity=elm)
    assert notices(reader) == ["moot"]


def test_ones_own_and_hidden_reviews_cannot_be_reported(review, visitor, hide):
    with pytest.raises(NotAllowed, match="your own review"):
        report_review(user=visitor, review=review, reason="spam")
    hide()
    with pytest.raises(NotAllowed, match="no longer shown"):
        report_review(user=make_user(), review=review, reason="spam")
