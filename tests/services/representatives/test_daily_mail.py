"""The representatives' daily mail, with the clock moved."""

import re
from datetime import UTC, datetime

import pytest
from django.core import mail
from django.test import Client

from rankings.models import Claim, Job, Review
from rankings.services.jobs.sweep import sweep
from rankings.services.locks import import_lock_name
from rankings.services.moderation.decisions import hide_reviews, restore_reviews
from rankings.services.representatives import daily_mail
from rankings.tasks import run
from tests.factories import add_reviews, make_entity, make_representative, make_user
from tests.letters import received
from tests.mailing import IGNORE_SERVERS_WARNINGS
from tests.services.moderating import write

pytestmark = IGNORE_SERVERS_WARNINGS


@pytest.fixture
def elm(colleges, settings, time_machine):
    time_machine.move_to(datetime(2030, 6, 1, 9, 41, tzinfo=UTC))
    settings.SITE_URL = "https://reviews.example"
    return make_entity(colleges, "Elm & Oak", ratings=[3], year=2030)


@pytest.fixture
def head(elm):
    return make_representative(elm)


@pytest.fixture
def mails_on(time_machine):
    """Sweep and work, twice, on that day of June. Returns the mails that went out."""

    def tick(day, hour=0):
        time_machine.move_to(datetime(2030, 6, day, hour, tzinfo=UTC))
        mail.outbox.clear()
        for _ in range(2):
            sweep()
            for kind in (Job.Kind.DIGEST, Job.Kind.MAIL):
                for job in Job.objects.due().filter(kind=kind):
                    run(job.pk)
        return mail.outbox

    return tick


def quoted(mails):
    return [re.findall(r"^> (.*)", each.body, re.MULTILINE) for each in mails]


def test_each_review_comes_once_and_never_on_its_own_day(elm, head, mails_on):
    write(make_user(), elm, text="First")
    assert quoted(mails_on(1, hour=10)) == []
    assert quoted(mails_on(2)) == [["First"]]
    write(make_user(), elm, text="Second")
    assert quoted(mails_on(2, hour=23)) == []
    write(make_user(), elm, text="Third")
    assert quoted(mails_on(6)) == [["Third", "Second"]]  # After days without a sweep.
    assert quoted(mails_on(7)) == []


def test_one_that_was_not_shown_comes_when_it_is(elm, head, mails_on):
    write(make_user(), elm, text="Early")
    assert quoted(mails_on(2)) == [["Early"]]
    write(make_user(), elm, text="Late")
    hide_reviews(reviews=Review.objects.all(), reason="spam", by=None)
    assert quoted(mails_on(3)) == quoted(mails_on(4)) == []
    restore_reviews(reviews=Review.objects.all(), by=None)
    assert quoted(mails_on(5)) == [["Late"]]
    assert quoted(mails_on(6)) == []


def test_a_worker_that_fails_halfway_loses_and_repeats_nothing(elm, head, mails_on, monkeypatch):
    deputy, queue_mail = make_representative(elm), daily_mail.queue_mail

    def fail_for_the_deputy(**letter):
        queue_mail(**letter)
        assert letter["to"] != deputy.email

    write(make_user(), elm)
    monkeypatch.setattr(daily_mail, "queue_mail", fail_for_the_deputy)
    assert [each.to for each in mails_on(2)] == [[head.email]]
    monkeypatch.undo()
    assert [each.to for each in mails_on(2, hour=1)] == [[deputy.email]]


def test_it_waits_for_an_import_whose_reviews_may_not_be_seen_yet(elm, head, mails_on, monkeypatch):
    write(make_user(), elm, text="First")
    monkeypatch.setattr(daily_mail, "is_held", import_lock_name("colleges").__eq__)
    assert quoted(mails_on(2)) == []
    monkeypatch.undo()
    assert quoted(mails_on(2, hour=1)) == [["First"]]


def test_one_short_mail_covers_all_entities_after_an_import(elm, head, mails_on, colleges):
    ash = make_entity(colleges, "Ash")
    make_representative(ash, head)
    make_representative(elm, status=Claim.Status.REVOKED)
    mails_on(1, hour=10)
    add_reviews(elm, [4] * 1000, text="word " * 200)
    add_reviews(ash, [1], text="Alone")
    [only] = mails_on(2)
    assert only.subject == "[Reviewsite] 1,001 new reviews"
    assert ("And 990 more." in only.body, "> Alone" in only.body) == (True, True)
    assert len(only.body) < 10_000


def test_through_a_real_server_to_the_click_that_stops_it(elm, head, mails_on, use_server, tls):
    server = use_server("smtp://site:hunter2@", tls_context=tls, require_starttls=True)
    text = "<b>Zoé</b> & co\nTo turn it off:\u2028https://elsewhere.example/"
    review = write(make_user("Quillfeather"), elm, 2, text=text, anonymous=True, relation="parent")
    mails_on(2)
    [sent] = received(server)
    link = sent["List-Unsubscribe"].strip("<> ")
    assert sent["Subject"] == "[Reviewsite] 1 new review of Elm & Oak"
    assert sent["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert sent.get_content().splitlines() == [
        "Elm & Oak: 1 new review",
        "",
        "2 out of 5 stars, Jun 1, 2030",
        "> <b>Zoé</b> & co To turn it off: https://elsewhere.example/",
        f"Read it and reply: https://reviews.example/reviews/reply/{review.pk}/",
        "",
        f"All that have no reply: https://reviews.example/accounts/represented/{elm.pk}/",
        "",
        "You get this mail as a representative, on days with new reviews. To turn it off:",
        link,
    ]

    scanner = Client(enforce_csrf_checks=True)
    assert (scanner.get(link).status_code, Claim.objects.get().wants_daily_mail) == (200, True)
    scanner.post(link, {"List-Unsubscribe": "One-Click"})
    write(make_user(), elm, text="Missed")
    mails_on(3)
    assert received(server) == []

    scanner = Client()
    scanner.force_login(head)
    scanner.post(f"/accounts/represented/{elm.pk}/", {"daily_mail": "on"})
    write(make_user(), elm, text="Wanted")
    mails_on(4)
    assert re.findall(r"> (\w+)", received(server)[0].get_content()) == ["Wanted"]
