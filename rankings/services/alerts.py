"""Mailing staff about problems.

The web processes keep the watch, and send the mail themselves: the workers and their queue are
the likeliest things to be broken.
"""

import logging
from datetime import timedelta
from threading import Thread
from time import sleep

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from rankings.models import Alert
from rankings.queries.problems import Problem, current_problems
from reviewsite.accounts.models import User

logger = logging.getLogger(__name__)

WATCH_SECONDS = 60
_REMIND_AFTER = timedelta(days=1)


def start_watching() -> None:
    Thread(target=_watch, name="watch", daemon=True).start()


def alert_staff() -> None:
    """Send one mail about the problems that are new, or that have lasted another day."""
    problems = current_problems()
    if not problems:
        return
    Alert.objects.filter(mailed_at__lt=timezone.now() - _REMIND_AFTER).delete()
    news = [problem for problem in problems if _claim(problem)]
    for problem in news:
        logger.error("%s", problem.text)
    if news and settings.HAS_MAIL_SERVER and not _mail(news):
        Alert.objects.filter(problem__in=[problem.key for problem in news]).delete()


def _claim(problem: Problem) -> bool:
    now = timezone.now()
    return Alert.objects.get_or_create(problem=problem.key, defaults={"mailed_at": now})[1]


def _mail(problems: list[Problem]) -> bool:
    """False if it reached nobody, and should be tried again."""
    site = settings.SITE_URL or "Your review site"
    lines = [
        *(problem.text for problem in problems),
        "",
        settings.SITE_URL + reverse("staff-overview"),
    ]
    staff = User.objects.filter(is_staff=True, is_active=True).values_list("email", flat=True)
    try:
        # Staff do not see each other's addresses. It is an error only if all of them are refused.
        EmailMessage(f"{site} needs attention", "\n".join(lines), bcc=list(staff)).send()
    except OSError as error:
        logger.warning("Staff could not be mailed: %s", error)
        return False
    return True


def _watch() -> None:
    while True:
        sleep(WATCH_SECONDS)
        try:
            alert_staff()
        except Exception as error:  # The watch outlasts anything, such as a database restart.
            logger.warning("The check for problems failed: %s", error)
        finally:
            connection.close()
