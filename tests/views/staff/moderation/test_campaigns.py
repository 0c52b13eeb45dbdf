import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from rankings.models import Report, Screening
from rankings.queries.moderation.as_shown import version_of
from rankings.queries.moderation.queue import count_undecided, flagged_reviews
from rankings.services.catalogue.entities import save_entity
from rankings.services.moderation.reports import report_review
from rankings.services.publishing.live import refresh_live
from tests.factories import make_entity, make_user
from tests.roles import make_moderator
from tests.services.moderating import counted, newcomers_write, write

QUEUE = "/staff/moderation/"


@pytest.fixture
def elm(colleges, client, time_machine):
    time_machine.move_to(datetime(2030, 12, 31, tzinfo=UTC))
    client.force_login(make_moderator())
    make_entity(colleges, "Oak", ratings=[3, 4], year=2030)
    return make_entity(colleges, "Elm", ratings=[3, 3, 3], year=2030)


@pytest.fixture
def reviews(elm):
    written = newcomers_write(elm, 3)
    refresh_live(elm.category)
    return written


def whole_campaign(client):
    """What the queue's first form sends, apart from the button."""
    form = client.get(QUEUE).text.split('<form class="card flush"')[1].split("</form>")[0]
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))


def press(client, action, form, **more):
    return client.post(QUEUE, {**form, "action": action, **more}, follow=True).text


def chosen_reasons(page):
    """For each form of the page that asks for one."""
    menus = re.findall(r'<select name="reason".*?</select>', page, re.DOTALL)
    return ["".join(re.findall(r'value="(\w+)" selected', menu)) for menu in menus]


def test_a_refused_form_keeps_its_reason_and_no_other_form_gets_it(client, elm, reviews, visitor):
    report_review(user=visitor, review=reviews[0], reason="spam")
    whole = whole_campaign(client) | {"action": "approve_flagged", "reason": "fake"}
    unticked = {"action": "hide", "reason": "spam", "shown": version_of(reviews[0])}
    for page in (QUEUE, f"{QUEUE}campaigns/{elm.pk}/"):
        assert chosen_reasons(client.get(page).text) == ["", ""]
        assert chosen_reasons(client.post(page, whole).text) == ["fake", ""]
        assert chosen_reasons(client.post(page, unticked).text) == ["", "spam"]


def test_the_queue_says_what_they_do_to_the_score_and_the_place(client, elm, reviews, time_machine):
    # With them, (30.75 + 24) / 16. Without, (30.25 + 9) / 13, which is below Oak.
    effect = "score would be 3.02 instead of 3.42, and the rank would be 2nd instead of 1st in the"
    for page in (QUEUE, f"{QUEUE}campaigns/{elm.pk}/"):
        assert f"{effect} live ranking." in client.get(page).text
    time_machine.shift(timedelta(days=2))
    assert f"{effect} 2030 edition." in client.get(QUEUE).text


def test_it_says_so_of_an_entity_with_no_other_review_or_no_place(client, colleges, elm):
    ash = make_entity(colleges, "Ash")
    newcomers_write(ash, 3, 1)
    refresh_live(colleges)
    # With them, m = (3.5 + 3 + 1 + 51) / 20 = 2.925, and the score is (29.25 + 3) / 13.
    assert "The rank is 3rd in the live ranking with a score of 2.48" in client.get(QUEUE).text
    ash.closed_since = 2030
    save_entity(ash)
    assert "Unranked in the live ranking" in client.get(QUEUE).text


@pytest.mark.parametrize(
    ("action", "reason", "fives"), [("approve_flagged", "", 3), ("hide", "fake", 0)]
)
def test_one_button_decides_them_all(client, elm, reviews, action, reason, fives):
    assert f'value="{action}"' in client.get(QUEUE).text
    page = press(client, action, whole_campaign(client), reason=reason)
    assert "3 reviews." in page
    refresh_live(elm.category)
    assert "Nothing is waiting" in client.get(QUEUE).text
    assert counted(elm) == [3, 3, 3] + [5] * fives


def test_one_that_came_or_changed_after_the_page_was_loaded_still_waits(client, elm, reviews):
    form = whole_campaign(client)
    write(reviews[0].user, elm, 1)
    [late] = newcomers_write(elm, 1)
    refresh_live(elm.category)
    assert "Approved 2 reviews. Review" in press(client, "approve_flagged", form)
    assert set(flagged_reviews()) == {reviews[0], late}


def test_a_second_moderator_does_not_hide_what_the_first_approved(client, elm, reviews):
    form = whole_campaign(client)
    press(client, "approve_flagged", form)
    press(client, "hide", form, reason="fake")
    assert counted(elm) == [3, 3, 3, 5, 5, 5]


def test_a_report_and_a_flag_are_decided_apart(client, reviews, visitor):
    for review in reviews:
        report_review(user=visitor, review=review, reason="abuse")
    press(client, "approve", {"selected": reviews[0].pk, "shown": version_of(reviews[0])})
    assert flagged_reviews().count() == 3
    press(client, "approve_flagged", whole_campaign(client))
    assert (flagged_reviews().count(), Report.objects.open().count()) == (0, 2)


def test_nothing_names_an_anonymous_author(client, elm, reviews):
    author = make_user("Wren", date_joined=timezone.now())
    write(author, elm, anonymous=True, text="Said in secret.")
    refresh_live(elm.category)
    page = client.get(f"{QUEUE}campaigns/{elm.pk}/").text
    assert "Said in secret." in page
    assert "wren" not in (page + client.get(QUEUE).text).lower()


def test_the_wait_does_not_give_away_a_review_that_is_kept_from_moderators(colleges, elm):
    newcomers_write(elm, 10)
    Screening.objects.filter(pk=Screening.objects.first().pk).update(for_superusers=True)
    assert count_undecided(2030)[colleges.pk] == 9
