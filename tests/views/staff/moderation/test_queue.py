import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rankings.models import Entity, Review, Suggestion
from rankings.queries.moderation.as_shown import version_of
from rankings.services.catalogue.suggestions import suggest_entity
from rankings.services.moderation.reports import report_review
from tests.factories import add_reviews, make_entity, make_user
from tests.roles import make_moderator
from tests.services.moderating import counted, notices, write

QUEUE = "/staff/moderation/"


@pytest.fixture(autouse=True)
def _signed_in(client, db):
    client.force_login(make_moderator("Moderator"))


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm College")


def reported(entity, reporter, rating=1, author=None):
    review = write(author or make_user(), entity, rating, anonymous=True)
    report_review(user=reporter, review=review, reason="abuse")
    return review


def newcomer_writes(entity):
    return write(make_user(date_joined=timezone.now()), entity)


def shown(client, address=QUEUE):
    """The versions that the first form of the page sends back."""
    return re.search(r'name="shown" value="([^"]*)"', client.get(address).text)[1]


def decide(client, action, *rows, **form):
    form.setdefault("shown", " ".join(map(version_of, Review.objects.all())))
    form |= {"action": action, "selected": [row.pk for row in rows]}
    return client.post(QUEUE, form, follow=True)


def test_several_are_decided_at_once_and_can_be_restored(client, elm, visitor):
    first, second, third = (reported(elm, visitor, rating) for rating in (1, 2, 3))
    assert "Hid 2 reviews." in decide(client, "hide", first, second, reason="abuse").text
    assert "Nothing is waiting" in decide(client, "approve", first, third).text
    assert counted(elm) == [3]
    assert notices(visitor) == ["upheld", "upheld", "dismissed"]
    assert list(client.get(f"{QUEUE}hidden/").context["page"]) == [second, first]
    decide(client, "restore", first)
    assert counted(elm) == [1, 3]


def test_all_can_be_ticked_but_the_next_ones_are_not(client, elm, visitor):
    first, *_ = (reported(elm, visitor) for _ in range(3))
    assert client.get(f"{QUEUE}?tick=reviews").text.count(" checked") == 3
    form = {"action": "approve", "selected": first.pk, "shown": shown(client)}
    assert " checked" not in client.post(f"{QUEUE}?tick=reviews", form, follow=True).text


def test_hiding_without_a_reason_keeps_the_ticks(client, elm, visitor):
    review = reported(elm, visitor)
    refused = decide(client, "hide", review)
    assert refused.status_code == 400
    assert "Choose a reason from the list." in refused.text
    assert f'value="{review.pk}" checked' in refused.text


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"action": "hide", "reason": "spam"},
        {"action": "burn", "selected": 1},
        {"action": "approve", "selected": "x"},
        {"action": "approve", "selected": 10**30},
        {"action": "approve", "selected": 1, "last": "\x00"},
    ],
)
def test_a_bad_decision_is_refused(client, form):
    assert client.post(QUEUE, form).status_code == 400


@pytest.mark.parametrize(("action", "status"), [("approve", "visible"), ("hide", "hidden")])
def test_one_action_decides_the_burst_that_was_shown(client, elm, action, status):
    for _ in range(10):
        newcomer_writes(elm)
    assert len(client.get(f"{QUEUE}bursts/{elm.pk}/").context["page"]) == 10
    [burst] = client.get(QUEUE).context["bursts"]
    newcomer_writes(elm)
    decide(client, action, elm, last=burst["last"], reason="fake" * (action == "hide"))
    assert [review.status for review in elm.reviews.order_by("pk")] == [status] * 10 + ["held"]


@pytest.mark.parametrize("action", ["approve", "hide", "suspend"])
@pytest.mark.parametrize("edit", [{"text": "Buy essays"}, {"rating": 2}, {"anonymous": False}])
def test_a_decision_leaves_a_review_that_was_edited_since(client, elm, visitor, action, edit):
    edited, other = reported(elm, visitor), reported(elm, visitor)
    form = {"shown": shown(client), "reason": "spam" * (action != "approve")}
    write(edited.user, elm, **{"rating": 1} | edit)
    page = decide(client, action, edited, other, **form)
    assert f"Review {edited.pk} was edited after you saw it" in page.text
    assert list(page.context["page"]) == [edited]
    assert decide(client, action, edited, **form).status_code == 400
    assert "Nothing is waiting" in decide(client, action, edited, reason=form["reason"]).text


def test_words_that_an_import_replaced_are_not_restored_unread(client, elm):
    [review] = add_reviews(elm, [1], text="Dull")
    decide(client, "hide", review, reason="spam")
    seen = shown(client, f"{QUEUE}hidden/")
    Review.objects.update(text="Buy essays")
    assert decide(client, "restore", review, shown=seen).status_code == 400
    assert counted(elm) == []


@pytest.mark.parametrize("page", ["", "bursts/{}/"])
def test_releasing_a_burst_leaves_the_review_that_was_edited_since(client, elm, page):
    first, *_, last = (newcomer_writes(elm) for _ in range(10))
    seen = shown(client, QUEUE + page.format(elm.pk))
    write(first.user, elm, text="Buy essays")
    assert "Released 9 reviews." in decide(client, "approve", elm, last=last.pk, shown=seen).text
    assert elm.reviews.get(status="held") == first


def test_a_report_says_when_its_review_was_edited_since(client, elm, visitor):
    review = reported(elm, visitor)
    assert "Edited since" not in client.get(QUEUE).text
    write(review.user, elm, text="Harmless")
    report_review(user=make_user(), review=review, reason="fake")
    assert client.get(QUEUE).text.count("Edited since this report") == 1


def test_approving_with_a_reason_for_hiding_is_refused(client, elm, visitor):
    review = reported(elm, visitor)
    refused = decide(client, "approve", review, reason="spam")
    assert "You chose a reason for hiding" in refused.text
    assert f'value="{review.pk}" checked' in refused.text


def test_a_moderator_suspends_and_reinstates_without_learning_who(client, elm, visitor):
    author = make_user("Secret Author")
    review = reported(elm, visitor, author=author)
    pages = [client.get(QUEUE), decide(client, "suspend", review, reason="abuse")]
    pages += [client.get(f"{QUEUE}suspended/"), client.get("/admin/rankings/staffaction/")]
    assert counted(elm) == []
    assert "a suspension hid come back" in client.get(f"{QUEUE}hidden/").text
    pages.append(decide(client, "lift", author.suspensions.get()))
    assert counted(elm) == [1]
    assert not [page for page in pages if "secret" in page.text.lower() or "Visitor" in page.text]


def test_each_button_needs_its_own_permission(client, elm, visitor):
    review = reported(elm, visitor)
    client.force_login(make_user(is_staff=True, permissions=["moderate_review"]))
    for action in ("suspend", "lift", "accept", "hide_referred", "approve_referred"):
        assert decide(client, action, review).status_code == 403


def test_a_place_that_two_suggest_is_added_once_and_both_are_told(client, colleges, visitor):
    other = make_user()
    for user, name in ((visitor, "Oak College"), (other, "OAK college"), (other, "Nonsense")):
        suggest_entity(user=user, category=colleges, name=name)
    *oaks, nonsense = Suggestion.objects.order_by("pk")
    decide(client, "accept", *oaks)
    assert "Nothing is waiting" in decide(client, "decline", nonsense).text
    assert Entity.objects.get().name == "Oak College"
    assert (notices(visitor), notices(other)) == (["added"], ["added", "declined"])


def test_the_queues_queries_do_not_grow_with_its_rows(client, colleges, visitor):
    def queries_after_adding(count):
        for _ in range(count):
            reported(make_entity(colleges), visitor)
            suggest_entity(user=make_user(), category=colleges, name="Oak")
        client.get(QUEUE)
        with CaptureQueriesContext(connection) as queries:
            assert len(client.get(QUEUE).context["page"]) == Review.objects.count()
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(5)
