import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rankings.models import Reply, Review, StaffAction
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.reviews.replies import save_reply
from tests.api.calls import API, caller, problems
from tests.factories import (
    add_answers,
    add_reviews,
    make_entity,
    make_question,
    make_representative,
    make_user,
)
from tests.roles import make_moderator
from tests.services.moderating import counted, notices, write

QUEUE = "/staff/moderation/"


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm")


@pytest.fixture
def head(elm):
    return make_representative(elm, make_user("Hana Head"))


@pytest.fixture
def review(elm, visitor):
    return write(visitor, elm, 2, text="Cold rooms.", anonymous=True)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def test_each_change_reaches_the_cached_page_at_once(client, elm, head, review, visitor):
    def page():
        return client.get(elm.get_absolute_url()).text

    own, address = signed_in(head), f"/reviews/reply/{review.pk}/"
    assert address in own.get(elm.get_absolute_url()).text
    assert address not in page()
    own.post(address, {"text": "<b>Mended</b>", "version": 0})
    assert "&lt;b&gt;Mended" in page()
    assert (head.display_name in page(), "edited after this reply" in page()) == (False, False)
    own.post(address, {"text": "Warm now", "version": 1})
    assert "Warm now" in page()
    write(visitor, elm, 1)
    assert "The review was edited after this reply." in page()
    own.post(f"{address}remove/", {"version": 2})
    assert "Reply from" not in page()


def test_the_second_of_two_sees_both_texts_and_can_then_replace(elm, head, review):
    save_reply(user=make_representative(elm), review=review, text="The deputy's words")
    own, address = signed_in(head), f"/reviews/reply/{review.pk}/?next=//elsewhere.example/"
    refused = own.post(address, {"text": "My words", "version": 0})
    assert refused.status_code == 409
    assert ("s words</p>" in refused.text, "My words</textarea>" in refused.text) == (True, True)
    saved = own.post(address, refused.context["form"].initial)
    assert saved["Location"] == f"{elm.get_absolute_url()}#review-{review.pk}"
    assert Reply.objects.get().text == "My words"


def test_the_api(elm, head, review, visitor):
    own, address = caller(head), f"{API}/reviews/{review.pk}/reply/"
    assert own.put(address, {"text": "Mended."}, format="json").status_code == 201
    assert own.put(address, own.get(address).json(), format="json").status_code == 200
    late = caller(make_representative(elm)).put(address, {"text": "Mine"}, format="json")
    assert problems(late) == (409, ("version", "conflict"))
    [listed] = caller().get(f"{API}/entities/{elm.pk}/reviews/").json()["results"]
    assert listed["reply"] == {
        "text": "Mended.",
        "written_on": listed["written_on"],
        "edited": False,
        "review_edited_since": False,
    }
    reports = [caller(visitor).post(f"{address}report/", {"reason": "abuse"}, "json") for _ in "12"]
    assert [each.status_code for each in reports] == [201, 200]
    assert own.delete(address).status_code == 204
    assert caller().get(f"{API}/reviews/{review.pk}/").json()["reply"] is None


def test_from_a_report_through_the_queue_and_back(client, elm, head, review, visitor, member):
    def form_of(address, action):
        shown = re.search(r'name="shown" value="([^"]*)"', staff.get(address).text)[1]
        return {"of_replies": "true", "selected": reply.pk, "shown": shown, "action": action}

    staff, reply = signed_in(make_moderator()), save_reply(user=head, review=review, text="Rude")[0]
    member.post(f"/report/{review.pk}/reply/", {"reason": "abuse", "note": "It is rude."})
    assert "Visitor" not in staff.get(QUEUE).text.partition("<main")[2]
    stale = form_of(QUEUE, "hide") | {"reason": "abuse"}
    save_reply(user=head, review=review, text="Ruder")
    assert f"Reply {reply.pk} was edited after you saw it" in staff.post(QUEUE, stale).text
    staff.post(QUEUE, form_of(QUEUE, "hide") | {"reason": "abuse"})
    assert ("Ruder" in client.get(elm.get_absolute_url()).text, counted(elm)) == (False, [2])
    assert "Harassment" in signed_in(head).get(elm.get_absolute_url()).text
    staff.post(QUEUE, form_of(f"{QUEUE}hidden/replies/", "restore"))
    assert "Ruder" in client.get(elm.get_absolute_url()).text

    member.post(f"/report/{review.pk}/reply/", {"reason": "abuse"})
    staff.post(QUEUE, form_of(QUEUE, "approve"))
    save_reply(user=head, review=review, text="Rudest")
    member.post(f"/report/{review.pk}/reply/", {"reason": "abuse"})
    staff.post(QUEUE, form_of(QUEUE, "suspend") | {"reason": "abuse"})
    assert not Reply.objects.visible()
    told = ["replied", "reply_upheld", "reply_reversed", "reply_dismissed", "reply_upheld"]
    assert notices(visitor) == told
    lines = StaffAction.objects.filter(target=f"Reply {reply.pk} to Review {review.pk} of Elm")
    assert [line.action for line in lines.order_by("pk")] == [
        "Hid a reply",
        "Restored a reply",
        "Dismissed the reports of a reply",
        "Suspended the author of a reply",
    ]


def test_the_representatives_page(colleges, elm, head, time_machine):
    time_machine.move_to(datetime(2030, 6, 15, tzinfo=UTC))
    food, other = make_question(colleges, "Food"), make_entity(colleges, ratings=[1])
    add_answers(add_reviews(other, [2])[0], {food: 5})
    add_reviews(elm, [1], year=2029, written_at=datetime(2029, 6, 30, tzinfo=UTC))  # Not listed.
    add_reviews(elm, [3], year=2029, text="Hm", written_at=datetime(2029, 7, 1, tzinfo=UTC))
    answered, hidden, waiting = add_reviews(elm, [5, 1, 4], year=2030, text="Hm")
    add_answers(waiting, {food: 2})
    hide_reviews(reviews=Review.objects.filter(pk=hidden.pk), reason="spam", by=None)
    save_reply(user=head, review=answered, text="Thank you.")

    own = signed_in(head)
    assert f"/accounts/represented/{elm.pk}/" in own.get(elm.get_absolute_url()).text
    page = own.get("/accounts/represented/", follow=True)
    assert 'href="/accounts/represented/"' in page.text
    assert [period["rows"] for period in page.context["periods"]] == [
        [("Jul ’29", (1, 3.0)), ("Jan ’30", (2, 4.5))],
        [("2029", (2, 2.0)), ("2030", (2, 4.5))],
    ]
    assert page.context["comparison"] == [(None, (4, 3.25), (2, 1.5)), (food, (1, 2.0), (1, 5.0))]
    assert [review.rating for review in page.context["page"]] == [4, 3]

    def queries():
        with CaptureQueriesContext(connection) as asked:
            own.get(f"/accounts/represented/{elm.pk}/")
        return len(asked)

    few = queries()
    add_reviews(elm, [4] * 12, text="Hm")
    assert queries() == few
    make_representative(other, head)
    assert "14 reviews without a reply" in own.get("/accounts/represented/").text
