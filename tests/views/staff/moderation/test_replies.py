"""Replies that nobody has reported, and what a claim leaves of a moderator's powers."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from rankings.models import Reply, Review
from rankings.queries.moderation.replies import shown_replies
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.moderation.suspensions import suspend_repliers
from rankings.services.representatives.claims import withdraw_claim
from rankings.services.reviews.replies import save_reply
from reviewsite.refusals import NotAllowed
from tests.drives import invited_write, make_drive
from tests.factories import add_reviews, make_entity, make_representative
from tests.roles import make_moderator
from tests.services.moderating import counted, write


@pytest.fixture
def reply(colleges):
    elm = make_entity(colleges, "Elm")
    [review] = add_reviews(elm, [2], text="Cold rooms.")
    return save_reply(user=make_representative(elm), review=review, text="Rude")[0]


def test_a_moderator_hides_a_reply_without_reporting_it(client, reply):
    [kind] = add_reviews(reply.review.entity, [4], text="Good food.")
    other = save_reply(user=reply.user, review=kind, text="Thanks")[0]
    client.force_login(make_moderator())
    address = f"/staff/moderation/replies/?review={reply.review_id}"
    assert address in client.get(f"/report/{reply.review_id}/reply/").text
    page = client.get(address)
    assert list(page.context["page"]) == [reply]
    shown = re.search(r'name="shown" value="([^"]*)"', page.text)[1]
    form = {"of_replies": "true", "selected": reply.pk, "shown": shown, "reason": "abuse"}
    after = client.post(address, form | {"action": "hide"}, follow=True)
    assert list(after.context["page"]) == list(Reply.objects.visible()) == [other]


def test_a_reply_to_a_review_that_was_just_hidden_comes_back_to_its_writer(client, reply):
    client.force_login(reply.user)
    hide_reviews(reviews=Review.objects.all(), reason="spam", by=None)
    answer = client.post(f"/reviews/reply/{reply.review_id}/", {"text": "<b>Long words"})
    assert (answer.status_code, "&lt;b&gt;Long words</textarea>" in answer.text) == (404, True)


def test_suspending_a_rivals_head_hides_no_review_of_ones_own_place(colleges, reply):
    oak = make_entity(colleges, "Oak")
    head = make_representative(oak, make_moderator())
    write(reply.user, oak, 1)
    with pytest.raises(NotAllowed, match="claimed Oak"):
        suspend_repliers(replies=Reply.objects.all(), reason="abuse", by=head)
    assert counted(oak) == [1]


def test_stepping_down_gives_a_moderator_no_power_over_it_for_a_year(reply, time_machine):
    time_machine.move_to(datetime(2030, 6, 1, tzinfo=UTC))
    head = make_representative(reply.review.entity, make_moderator())
    withdraw_claim(user=head, entity=reply.review.entity)
    time_machine.shift(timedelta(days=364))
    with pytest.raises(NotAllowed):
        hide_reviews(reviews=Review.objects.all(), reason="spam", by=head)
    time_machine.shift(timedelta(days=2))
    assert hide_reviews(reviews=Review.objects.all(), reason="spam", by=head) == 1


def test_a_claimant_finds_none_of_its_drives_and_replies_among_the_staff_pages(client, reply):
    elm, moderator = reply.review.entity, make_moderator()
    make_drive(elm, state="asked")
    make_drive(elm)
    client.force_login(moderator)

    def naming():
        pages = ("", "drives/", "replies/")
        return ["Elm" in client.get(f"/staff/moderation/{page}").text for page in pages]

    assert all(naming())
    make_representative(elm, moderator)
    assert not any(naming())


def test_the_admin_gives_a_reviews_day_and_not_its_hour(client, reply):
    moment = datetime(2020, 3, 4, 15, 47, tzinfo=UTC)
    Review.objects.update(written_at=moment, edited_at=moment)
    client.force_login(make_moderator())
    for page in ("", f"{reply.review_id}/change/"):
        text = client.get(f"/admin/rankings/review/{page}").text
        assert ("March 4, 2020" in text, ":47" in text) == (True, False)


def test_replies_to_invited_reviews_take_no_query_each(reply, django_assert_num_queries):
    for review in invited_write(make_drive(reply.review.entity), [4] * 5, text="Good food."):
        save_reply(user=reply.user, review=review, text="Thanks")
    replies = shown_replies(make_moderator())
    with django_assert_num_queries(5):  # Replies, reviews, answers, drives and reports.
        shown = [(each.review.label, each.review.given_answers) for each in replies]
    assert shown == [("invited", [])] * 5 + [(None, [])]
