"""Mailing personal links and their reminders. Each letter's row says what it is still owed."""

import secrets
from datetime import timedelta
from smtplib import SMTPException
from time import monotonic

from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import F
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from rankings.models import Job, Letter, Mailing, OptOut
from rankings.models.token import digest_of
from rankings.queries.site.profile import site_profile
from rankings.services.jobs.mail import Undeliverable, deliver
from rankings.services.jobs.running import NotYet
from rankings.services.jobs.unsubscribing import unsubscribe_link
from reviewsite.refusals import Refusal

# After a turn the job goes to the back of its queue, so it keeps no publication waiting.
_MAILS_A_TURN = 50
_SECONDS_A_TURN = 5
_FAILURES_A_TURN = 5
_MOST_FAILURES = 20  # Of one letter. With the pauses between a job's tries, that takes hours.
_LEAST_BEFORE_REMINDER = timedelta(days=1)


def run_letters_job(job: Job) -> str:
    """Its result has no numbers: with that of the reminders, staff could count the answers."""
    if not (settings.HAS_MAIL_SERVER and settings.SITE_URL):  # The links would be printed.
        raise Refusal("Invitations need both EMAIL_URL and REVIEWSITE_URL.")
    with get_connection() as server:
        _take_turn(server)
    if Letter.objects.due().exists():
        raise NotYet(timezone.now())
    return "Sent what was due."


def compose(mailing: Mailing, *, link: str, unsubscribe: str, is_reminder: bool) -> dict[str, str]:
    drive = mailing.drive
    subject = _("Still time to review %(name)s") if is_reminder else _("Please review %(name)s")
    context = {
        "site": site_profile().name,
        "drive": drive,
        "message": mailing.message,
        "link": link,
        "unsubscribe": unsubscribe,
        "is_reminder": is_reminder,
    }
    return {
        "subject": subject % {"name": drive.entity.name},
        "body": render_to_string("mail/invitation.txt", context),
        "unsubscribe": unsubscribe,
    }


def _take_turn(server: BaseEmailBackend) -> None:
    """A letter that fails goes behind the others. The job fails only if all that it tried did."""
    due = Letter.objects.due().order_by("failures", "pk").values_list("pk", flat=True)
    deadline = monotonic() + _SECONDS_A_TURN
    failures, tried = [], 0
    for pk in due[:_MAILS_A_TURN]:
        tried += 1
        try:
            _send(pk, server)
        except SMTPException as failure:
            failures.append(failure)
        if len(failures) == _FAILURES_A_TURN or monotonic() > deadline:
            break
    if failures and len(failures) == tried:
        raise failures[0]


def _send(pk: int, server: BaseEmailBackend) -> None:
    """The token is stored first, so a mail that a dying worker sent has a link that works."""
    token = secrets.token_urlsafe(24)
    with transaction.atomic():
        letter = Letter.objects.due().select_for_update().filter(pk=pk).first()
        if letter is None:
            return
        mailing = Mailing.objects.select_related("drive__entity").get(pk=letter.drive_id)
        if not letter.address or OptOut.objects.filter(mailbox=letter.mailbox).exists():
            _advance(letter, mailing)
            return
        letter.tokens.create(digest=digest_of(token))
    mail = compose(
        mailing,
        link=settings.SITE_URL + reverse("invitation", args=[token]),
        unsubscribe=unsubscribe_link("no-invitations", letter.mailbox),
        is_reminder=letter.was_mailed,
    )
    try:
        deliver(server, to=letter.address, **mail)
    except Undeliverable:
        _advance(letter, mailing, is_refused=True)
    except SMTPException:
        if letter.failures + 1 < _MOST_FAILURES:
            Letter.objects.filter(pk=pk).update(failures=F("failures") + 1)
            raise
        _advance(letter, mailing, is_refused=True)
    else:
        _advance(letter, mailing)


@transaction.atomic
def _advance(letter: Letter, mailing: Mailing, *, is_refused: bool = False) -> None:
    """From the first mail to the reminder, or from that to nothing."""
    row = Letter.objects.filter(pk=letter.pk)
    if letter.was_mailed:
        row.drop_addresses(due_at=None)
        return
    this_hour = timezone.now().replace(minute=0, second=0, microsecond=0)
    remind_at = max(mailing.remind_at, this_hour + _LEAST_BEFORE_REMINDER)
    change = row.drop_addresses if is_refused else row.update
    change(was_mailed=True, due_at=remind_at, failures=0)
    Mailing.objects.filter(pk=mailing.pk).update(
        handled=F("handled") + 1, refused=F("refused") + int(is_refused)
    )
