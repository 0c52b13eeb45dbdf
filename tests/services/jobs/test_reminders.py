"""The daily mail to moderators."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.contrib.auth.models import Group
from django.db import connection

from rankings.models import Suggestion
from rankings.services.jobs.alerts import remind_moderators
from rankings.services.moderation.reports import report_review
from rankings.services.publishing.live import refresh_live
from reviewsite.accounts.roles import EDITOR, MODERATOR
from tests.factories import make_entity, make_user
from tests.services.moderating import newcomers_write, write


@pytest.fixture(autouse=True)
def _mail_server(settings):
    settings.HAS_MAIL_SERVER, settings.SITE_URL = True, "https://reviews.example"


@pytest.fixture
def suggestion(colleges, visitor):
    return Suggestion.objects.create(category=colleges, user=visitor, name="Larch")


def staff(role, **fields):
    user = make_user(is_staff=True, **fields)
    user.groups.add(Group.objects.get(name=role))
    return user


def test_moderators_alone_get_counts_and_a_link(colleges, suggestion, admin_user, mailoutbox):
    moderator = staff(MODERATOR)
    staff(MODERATOR, is_active=False)
    staff(EDITOR)
    newcomers_write(make_entity(colleges), 10)
    newcomers_write(make_entity(colleges), 3)
    review = write(make_user(), make_entity(colleges), text="Words of mine.")
    for _ in range(2):
        report_review(user=make_user(), review=review, reason="spam", note="Words of theirs.")
    refresh_live(colleges)
    remind_moderators()
    [mail] = mailoutbox
    assert (mail.to, sorted(mail.bcc)) == ([], [admin_user.email, moderator.email])
    assert mail.body.splitlines() == [
        "Reported reviews: 1",
        "Held reviews: 10",
        "Flagged reviews: 3",
        "Suggestions: 1",
        "",
        "https://reviews.example/staff/moderation/",
    ]


def test_it_comes_once_a_day_while_anything_waits(suggestion, admin_user, mailoutbox, time_machine):
    time_machine.move_to("2030-06-01")
    sent = []
    for hours in (0, 23, 2):
        time_machine.shift(timedelta(hours=hours))
        remind_moderators()
        sent.append(len(mailoutbox))
    suggestion.delete()
    time_machine.shift(timedelta(days=2))
    remind_moderators()
    assert [*sent, len(mailoutbox)] == [1, 1, 2, 2]


def test_one_that_could_not_be_sent_is_tried_again(suggestion, admin_user, mailoutbox, monkeypatch):
    def refuse(*_):
        raise ConnectionRefusedError

    with monkeypatch.context() as patch:
        patch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
        remind_moderators()
    remind_moderators()
    assert len(mailoutbox) == 1


@pytest.mark.django_db(transaction=True)
def test_many_processes_send_one(suggestion, admin_user, mailoutbox):
    together = Barrier(4)

    def watch(_):
        together.wait()
        remind_moderators()
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(watch, range(4)))
    assert len(mailoutbox) == 1
