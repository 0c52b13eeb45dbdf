"""Personal invitations, through a real mail server."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core import mail
from django.db import connection
from django.test import Client
from django.utils import timezone

from rankings.models import Job, Letter, LetterToken, Mailing, Review
from rankings.services.invitations import drive_links, letters
from rankings.services.jobs.mail import queue_mail
from rankings.services.reviews.writing import delete_own_review
from rankings.tasks import run
from reviewsite.refusals import Refusal
from tests.factories import make_entity, make_user, run_jobs
from tests.letters import CLASS, everything_stored, invite, received, token_in, work
from tests.mailing import IGNORE_SERVERS_WARNINGS
from tests.processes.running import free_port
from tests.processes.servers import MailServer
from tests.services.moderating import counted, write

pytestmark = IGNORE_SERVERS_WARNINGS


@pytest.fixture
def elm(colleges, settings, time_machine):
    time_machine.move_to(timezone.now())
    settings.SITE_URL, settings.HAS_MAIL_SERVER = "https://reviews.example", True
    return make_entity(colleges, "Elm & Oak")


def tokens():
    """By address, from the mails since the last call, where no real server is needed."""
    work()
    found = {each.to[0]: token_in(each.body) for each in mail.outbox}
    mail.outbox.clear()
    return found


def test_one_mail_and_one_reminder_for_the_same_single_use(elm, use_server, tls, time_machine):
    server = use_server("smtp://site:hunter2@", tls_context=tls, require_starttls=True)
    drive = invite(elm, message="Tell us <how> it went, Zoé")
    work()
    mails = received(server)
    assert sorted(each["To"] for each in mails) == sorted(CLASS)
    assert server.passwords == [(b"hunter2", True)]
    assert mails[0]["Subject"] == "[Reviewsite] Please review Elm & Oak"
    assert "Tell us <how> it went" in mails[0].get_content()
    first = {each["To"]: token_in(each.get_content()) for each in mails}
    write(make_user(), elm, invitation=first[CLASS[0]])

    time_machine.shift(timedelta(days=6))
    work()
    assert received(server) == []
    time_machine.shift(timedelta(days=1))
    work()
    second = {each["To"]: token_in(each.get_content()) for each in received(server)}
    assert second.keys() == set(CLASS[1:])
    stored = everything_stored()
    assert not [secret for secret in [*first.values(), *second.values()] if secret in stored]

    for address, used, other in (CLASS[1], first, second), (CLASS[2], second, first):
        assert write(make_user(), elm, invitation=used[address]).drive == drive
        with pytest.raises(Refusal, match="used already"):
            write(make_user(), elm, invitation=other[address])
    time_machine.shift(timedelta(days=12))
    work()
    assert received(server) == []


def test_an_address_goes_when_used_and_all_go_at_expiry(elm, time_machine):
    invite(elm)
    assert list(Letter.objects.order_by("pk").values_list("address", flat=True)) != CLASS
    sent = tokens()
    before = Letter.objects.values().get(address=CLASS[0])
    write(make_user(), elm, invitation=sent[CLASS[0]])
    after = Letter.objects.values().get(is_used=True)
    assert after == before | {"address": "", "mailbox": "", "is_used": True}
    stored = everything_stored()
    assert [address for address in CLASS if address not in stored] == CLASS[:1]

    time_machine.shift(timedelta(days=21, hours=1))
    assert tokens() == {}
    assert "school.example" not in everything_stored()
    assert not LetterToken.objects.exists()


def test_the_jobs_are_the_same_whoever_answered(elm, time_machine):
    def jobs(answers):
        Job.objects.all().delete()
        drive = invite(elm)
        tokens()
        drive.letters.filter(address__in=answers).drop_addresses(is_used=True)
        time_machine.shift(timedelta(days=7))
        assert len(tokens()) == 20 - len(answers)
        shown = Job.objects.filter(kind="letters").values_list("result", "arguments", "attempts")
        return list(shown), Mailing.objects.values_list("handled", "refused").get(drive=drive)

    assert jobs([]) == jobs(CLASS)


def test_a_review_that_is_refused_spends_nothing_and_its_author_may_write_again(elm, visitor):
    invite(elm)
    token = tokens()[CLASS[0]]
    with pytest.raises(Exception, match="rating"):
        write(visitor, elm, 9, invitation=token)
    write(visitor, elm, invitation=token)
    delete_own_review(user=visitor, entity=elm)
    with pytest.raises(Refusal, match="used already"):
        write(make_user(), elm, invitation=token)
    assert write(visitor, elm, invitation=token).drive


@pytest.mark.django_db(transaction=True)
def test_of_people_who_race_with_one_link_one_gets_it(elm, monkeypatch):
    invite(elm)
    token = tokens()[CLASS[0]]
    seen_unused = drive_links.find_link(token)
    monkeypatch.setattr(drive_links, "find_link", lambda token: seen_unused)

    def post(user):
        try:
            return bool(write(user, elm, invitation=token))
        except Refusal:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert sum(pool.map(post, [make_user() for _ in range(3)])) == 1
    assert (counted(elm), Review.objects.exclude(drive=None).count()) == ([5], 1)


def test_one_click_stops_the_reminder_and_later_drives_under_another_secret_key(
    elm, use_server, settings, time_machine
):
    server, client = use_server(), Client(enforce_csrf_checks=True)
    invite(elm)
    work()
    [letter] = [each for each in received(server) if each["To"] == CLASS[0]]
    link = letter["List-Unsubscribe"].strip(" <>")
    assert link in letter.get_content()
    assert "Get no more" in client.get(link).text
    assert client.post(link[:-3] + "/").status_code == 404
    assert CLASS[0] in everything_stored()
    for _twice in range(2):
        assert "unsubscribed" in client.post(link, {"List-Unsubscribe": "One-Click"}).text
    assert CLASS[0] not in everything_stored()

    settings.SECRET_KEY = "another key, which is long enough to be a key" * 2
    time_machine.shift(timedelta(days=7))
    later = invite(elm, ["pupil0+again@school.example", *CLASS[1:]])
    work()
    assert sorted(each["To"] for each in received(server)) == sorted(CLASS[1:] * 2)
    assert Mailing.objects.values_list("handled", "refused").get(drive=later) == (20, 0)
    assert write(make_user(), elm, invitation=token_in(letter.get_content())).drive


def test_a_worker_that_dies_repeats_one_mail_at_most_and_both_links_work(elm, monkeypatch):
    advance = letters._advance

    def die_after_the_eighth(*args, **kwargs):
        if len(mail.outbox) == 8:
            raise SystemExit
        advance(*args, **kwargs)

    monkeypatch.setattr(letters, "_advance", die_after_the_eighth)
    invite(elm)
    with pytest.raises(SystemExit):
        run_jobs()
    work()
    assert sorted(each.to[0] for each in mail.outbox) == sorted([*CLASS, *mail.outbox[7].to])
    assert len({drive_links.find_link(token_in(m.body)).letter_id for m in mail.outbox[7:9]}) == 1


def test_mail_outlasts_a_server_that_is_away_for_a_day(elm, use_server, settings, time_machine):
    server = use_server()
    settings.EMAIL_PORT = free_port()
    invite(elm)
    for _ in range(8):
        work()
        time_machine.shift(timedelta(hours=3))
    assert Job.objects.failed().exists()
    settings.EMAIL_PORT = server.port
    work()
    assert sorted(each["To"] for each in received(server)) == sorted(CLASS)


def test_addresses_that_the_server_refuses_hold_up_no_other(
    elm, use_server, monkeypatch, time_machine, caplog
):
    replies = {CLASS[0]: "550 5.1.1 No such user", CLASS[1]: f"450 {CLASS[1]} is greylisted"}

    async def answer(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return replies.get(address, "250 OK")

    monkeypatch.setattr(MailServer, "handle_RCPT", answer)
    server = use_server()
    invite(elm)
    work()
    assert len(received(server)) == 18
    assert "school.example" not in caplog.text + str(Job.objects.values())
    replies.clear()
    time_machine.shift(timedelta(minutes=1))
    work()
    assert [each["To"] for each in received(server)] == [CLASS[1]]
    assert Mailing.objects.values_list("handled", "refused").get() == (20, 1)
    assert CLASS[0] not in everything_stored()


def test_a_long_list_takes_turns_and_is_not_in_the_line_of_other_mail(elm, monkeypatch):
    monkeypatch.setattr(letters, "_MAILS_A_TURN", 3)
    invite(elm)
    queue_mail(to="new@example.com", subject="Verify", body="A link")
    bulk, single = Job.objects.get(kind="letters"), Job.objects.get(kind="mail")
    run(bulk.pk)
    assert (len(mail.outbox), Job.objects.due().contains(bulk)) == (3, True)
    assert (bulk.queue, single.queue) == ("long", "quick")
