from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from rankings.models import CategoryState, Claim, Job, Reply, Report, Review, Suspension
from rankings.queries.moderation.queue import count_undecided
from rankings.queries.people.personal_data import personal_data
from rankings.services.catalogue.merging import merge_entities
from rankings.services.moderation.decisions import hide_reviews, restore_reviews
from rankings.services.moderation.replies import hide_replies, restore_replies
from rankings.services.moderation.reports import report_reply, report_review
from rankings.services.moderation.suspensions import lift_suspensions, suspend_authors
from rankings.services.people.accounts import delete_account
from rankings.services.representatives.claims import decide_claim, withdraw_claim
from rankings.services.reviews.replies import remove_reply, save_reply
from rankings.services.reviews.writing import delete_own_review
from reviewsite.refusals import Conflict, NotAllowed, RateLimited, Refusal
from tests.factories import make_entity, make_representative
from tests.services.moderating import counted, notices, write


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm")


@pytest.fixture
def head(elm):
    return make_representative(elm)


@pytest.fixture
def review(elm, visitor):
    return write(visitor, elm, 2, text="Cold rooms.", anonymous=True)


@pytest.fixture
def reply(head, review):
    return save_reply(user=head, review=review, text="Mended.")[0]


def shown():
    return list(Reply.objects.visible().values_list("text", flat=True))


def test_the_reviewer_is_told_once_and_no_ranking_is_touched(head, review, visitor):
    before = list(CategoryState.objects.values()), Job.objects.count()
    assert save_reply(user=head, review=review, text=" One\r\ntwo ")[1]
    assert shown() == ["One\ntwo"]
    assert not save_reply(user=head, review=review, text="Three")[1]
    assert remove_reply(user=head, review=review)
    assert (shown(), remove_reply(user=head, review=review)) == ([], False)
    again, is_new = save_reply(user=head, review=review, text="Four")
    assert (is_new, again.edited_at, shown(), notices(visitor)) == (
        True,
        None,
        ["Four"],
        ["replied"],
    )
    assert (list(CategoryState.objects.values()), Job.objects.count()) == before


def test_refusals_change_nothing(head, review, reply, colleges, settings):
    rival = make_representative(make_entity(colleges))
    waiting = make_representative(review.entity, status=Claim.Status.WAITING)
    for stranger in (rival, waiting):
        with pytest.raises(NotAllowed, match="Only a representative of Elm"):
            save_reply(user=stranger, review=review, text="Mine", version=1)
        with pytest.raises(NotAllowed):
            remove_reply(user=stranger, review=review)
    for text, cause in (" \n", "Write the reply"), ("x" * 5001, "5000"), ("a\0", "Null"):
        with pytest.raises(Refusal, match=cause):
            save_reply(user=head, review=review, text=text)
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"REPLY": (1, 60)}
    with pytest.raises(RateLimited):
        save_reply(user=head, review=review, text="Again")
    assert shown() == ["Mended."]


def test_a_colleague_replaces_or_removes_only_what_they_saw(elm, review, reply):
    deputy = make_representative(elm)
    for version in (None, 0):
        with pytest.raises(Conflict):
            save_reply(user=deputy, review=review, text="Mine", version=version)
    save_reply(user=deputy, review=review, text="Ours", version=1)
    with pytest.raises(Conflict):
        remove_reply(user=reply.user, review=review, version=1)
    assert shown() == ["Ours"]


def test_of_two_at_once_one_is_posted_and_the_other_refused(transactional_db, elm, review, head):
    start = Barrier(2)

    def post(user):
        try:
            start.wait()
            return save_reply(user=user, review=review, text=user.email, version=0)[0].text
        except Conflict:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        posted = list(filter(None, pool.map(post, [head, make_representative(elm)])))
    assert (len(posted), posted) == (1, shown())


def test_an_edit_of_the_review_is_noted_until_the_reply_changes(head, review, reply, visitor):
    def is_noted():
        return Reply.objects.get().review_edited_since

    assert not is_noted()
    write(visitor, review.entity, 2, relation="parent")
    assert is_noted()
    save_reply(user=head, review=review, text="Mended twice.")
    assert not is_noted()
    Review.objects.update(text="As an import would change it.")
    assert is_noted()


@pytest.mark.parametrize("removes_first", [False, True])
def test_a_hidden_reply_comes_back_only_through_a_moderator(
    head, review, reply, visitor, admin_user, removes_first
):
    report_reply(user=visitor, reply=reply, reason="personal")
    hide_replies(replies=Reply.objects.all(), reason="personal", by=admin_user)
    if removes_first:
        remove_reply(user=head, review=review)
    assert save_reply(user=head, review=review, text="Kinder.")[0].status == "held"
    assert (shown(), counted(review.entity)) == ([], [2])
    restore_replies(replies=Reply.objects.all(), by=admin_user)
    assert (shown(), notices(head)) == (["Kinder."], ["reply_hidden", "reply_restored"])
    assert notices(visitor) == [
        "replied",
        "reply_upheld",
        *["reply_reversed"] * (not removes_first),
    ]


def test_it_follows_its_review(head, review, reply, visitor, colleges):
    report_reply(user=visitor, reply=reply, reason="abuse")
    hide_reviews(reviews=Review.objects.all(), reason="spam", by=None)
    assert (shown(), Report.objects.open().count()) == ([], 1)
    with pytest.raises(NotAllowed, match="no longer shown"):
        save_reply(user=head, review=review, text="Unseen")
    restore_reviews(reviews=Review.objects.all(), by=None)
    keep = make_entity(colleges)
    merge_entities(keep=keep, duplicates=[review.entity], by=None)
    assert Reply.objects.visible().get().review.entity == keep
    delete_own_review(user=visitor, entity=keep)
    assert (Reply.objects.count(), notices(visitor)[-1]) == (0, "reply_moot")


@pytest.mark.parametrize(("anonymous", "meanwhile"), [(False, []), (True, ["Mended."])])
def test_a_suspension_hides_replies_unless_that_would_name_an_anonymous_author(
    head, reply, colleges, admin_user, anonymous, meanwhile
):
    write(head, make_entity(colleges), anonymous=anonymous)
    suspend_authors(reviews=Review.objects.filter(user=head), reason="spam", by=admin_user)
    assert shown() == meanwhile
    lift_suspensions(suspensions=Suspension.objects.all(), by=admin_user)
    assert shown() == ["Mended."]


def test_stepping_down_leaves_it_and_a_revocation_holds_it(elm, head, reply, admin_user):
    withdraw_claim(user=head, entity=elm)
    assert shown() == ["Mended."]
    claim = make_representative(elm, head).claims.in_force().get()
    decide_claim(claim=claim, status=Claim.Status.REVOKED, reason="An impostor.", by=admin_user)
    assert Reply.objects.get().status == "held"


def test_its_writer_downloads_it_and_takes_it_along_when_leaving(head, reply, visitor):
    report_reply(user=visitor, reply=reply, reason="abuse")
    [own] = personal_data(head)["replies"]
    assert (own["text"], own["about"]) == ("Mended.", "Elm")
    [report] = personal_data(visitor)["reports"]
    assert (report["reply_to"], report["about"]) == (reply.review_id, "Elm")
    delete_account(user=head)
    assert (Reply.objects.get().text, notices(visitor)[-1]) == ("", "reply_moot")


def test_representatives_reports_leave_a_review_counted(elm, review):
    for _ in range(3):
        report_review(user=make_representative(elm), review=review, reason="fake")
    assert (Review.objects.get().status, counted(elm)) == ("visible", [2])
    assert count_undecided(review.year)[elm.category_id] == 0
