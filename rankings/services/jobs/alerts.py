"""Mailing staff about problems, and moderators about their queue.

The web processes keep the watch, and send the mail themselves: the workers and their queue are
the likeliest things to be broken.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from smtplib import SMTPRecipientsRefused, SMTPResponseException
from threading import Thread
from time import sleep

from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.core.mail import EmailMessage
from django.db import connection
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from rankings.models import Alert
from rankings.queries.jobs.problems import current_problems
from rankings.queries.moderation.queue import count_backlog
from reviewsite.accounts.models import User

logger = logging.getLogger(__name__)

WATCH_SECONDS = 60
_REMIND_AFTER = timedelta(days=1)
_WAIT_AFTER_REFUSAL = timedelta(hours=6)
_QUEUE = "queue"


def start_watching() -> None:
    Thread(target=_watch, name="watch", daemon=True).start()


def alert_staff() -> None:
    """Send one mail about the problems that are new, or that have lasted another day."""
    news = [problem for problem in current_problems() if _is_due(problem.key)]
    for problem in news:
        logger.log(logging.ERROR if problem.is_fault else logging.WARNING, "%s", problem.text)
    if news and settings.HAS_MAIL_SERVER:
        lines = [problem.text for problem in news]
        with _retrying(*(problem.key for problem in news)):
            _mail(User.objects.all(), "needs attention", lines, page="staff-overview")


def remind_moderators() -> None:
    """Send one mail a day while anything waits. It has counts, and nobody's words."""
    if settings.HAS_MAIL_SERVER and (backlog := count_backlog()) and _is_due(_QUEUE):
        moderators = ModelBackend().with_perm("rankings.moderate_review")
        lines = [f"{kind}: {count:,}" for kind, count in backlog.items()]
        with _retrying(_QUEUE):
            _mail(moderators, "has work for a moderator", lines, page="staff-moderation")


def _is_due(key: str) -> bool:
    """Record the alert as mailed. True for one caller a day, in whichever process."""
    now = timezone.now()
    Alert.objects.filter(mailed_at__lte=now - _REMIND_AFTER).delete()
    return Alert.objects.get_or_create(problem=key, defaults={"mailed_at": now})[1]


@contextmanager
def _retrying(*keys: str) -> Iterator[None]:
    """If the mail reaches nobody, backdate its alerts so that they are due again sooner."""
    try:
        yield
    except OSError as error:
        logger.warning("Staff could not be mailed: %s", error)
        # A server that is away may be back at the next check. One that says no will say it again.
        is_refused = isinstance(error, SMTPRecipientsRefused | SMTPResponseException)
        due = timezone.now() + (_WAIT_AFTER_REFUSAL if is_refused else timedelta())
        Alert.objects.filter(problem__in=keys).update(mailed_at=due - _REMIND_AFTER)


def _mail(users: QuerySet[User], news: str, lines: list[str], *, page: str) -> None:
    """Mail the staff among `users`."""
    site = settings.SITE_URL or "Your review site"
    body = "\n".join([*lines, "", settings.SITE_URL + reverse(page)])
    staff = users.filter(is_staff=True, is_active=True).values_list("email", flat=True)
    # Staff do not see each other's addresses. It is an error only if all of them are refused.
    EmailMessage(f"{site} {news}", body, bcc=list(staff)).send()


def _watch() -> None:
    while True:
        sleep(WATCH_SECONDS)
        try:
            alert_staff()
            remind_moderators()
        except Exception as error:  # The watch outlasts anything, such as a database restart.
            logger.warning("The check for problems failed: %s", error)
        finally:
            connection.close()
