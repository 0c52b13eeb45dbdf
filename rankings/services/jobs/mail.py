"""Mail goes out from a worker, so a slow or broken mail server fails no page, and is retried."""

import logging
import re
from smtplib import SMTPException, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

from rankings.models import Job
from rankings.queries.site.profile import site_profile
from rankings.services.jobs.running import enqueue
from reviewsite.accounts.rules import can_send_mail

logger = logging.getLogger(__name__)

_NO_SUCH_MAILBOX = (501, 550, 551, 552, 553, 556)
# Many servers wait until they are told the recipient before they refuse the site itself.
_BLAMES_THE_SITE = re.compile(
    rb"""
    ^5\.(?!1\.[0-6]|2\.)  # Any detailed code but those for the recipient's address and mailbox.
    | \b(sender|authenticat|relay(?!\ recipient)|client|helo|block|blacklist|denied)
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Undeliverable(Exception):
    """The server will never take mail for this recipient."""


def queue_mail(*, to: str, subject: str, body: str, unsubscribe: str = "") -> None:
    """`unsubscribe` is an `unsubscribe_link`, for the headers. The body should give it too."""
    if can_send_mail():
        enqueue(Job.Kind.MAIL, to=to, subject=subject, body=body, unsubscribe=unsubscribe)


def run_mail_job(job: Job) -> str:
    result = "Sent." if settings.HAS_MAIL_SERVER else "Printed, as no mail server is set."
    if mail := job.arguments:  # Empty if a worker sent it, and died before it could say so.
        try:
            with get_connection() as server:
                deliver(server, **mail)
        except Undeliverable as code:  # Anyone can mistype an address, and staff cannot mend it.
            result = f"Not sent: the mail server refused the recipient ({code})."
            logger.info("%s. %s", job, result)
        # It may hold a link that resets a password.
        Job.objects.filter(pk=job.pk).update(arguments={})
    return result


def drop_mail(addresses: list[str]) -> None:
    """Forget the mail that has not gone out to these addresses."""
    Job.objects.filter(kind=Job.Kind.MAIL, arguments__to__in=addresses).delete()


def deliver(
    server: BaseEmailBackend, *, to: str, subject: str, body: str, unsubscribe: str = ""
) -> None:
    """Hand one mail to an open connection."""
    one_click = {  # RFC 8058.
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    headers = one_click if unsubscribe else {}
    try:
        EmailMessage(
            full_subject(subject), full_body(body), to=[to], headers=headers, connection=server
        ).send()
    except Exception as error:
        # From here on an error may quote the address, in any spelling, and staff read it.
        code = getattr(error, "smtp_code", "")
        if isinstance(error, SMTPRecipientsRefused):
            [(code, reply)] = error.recipients.values()
            if _blames_the_recipient(code, reply):
                raise Undeliverable(code) from None
        raise SMTPException(f"{type(error).__name__} {code}".strip()) from None


def full_subject(subject: str) -> str:
    return " ".join(f"[{site_profile().name}] {subject}".split())


def full_body(body: str) -> str:
    """Signed with the site's contact address, since its sender may take no replies."""
    profile = site_profile()
    return (
        f"{body.rstrip()}\n\n-- \n{profile.name}\n{profile.contact}\n" if profile.contact else body
    )


def _blames_the_recipient(code: int, reply: bytes) -> bool:
    words = b" ".join(word for word in reply.split() if b"@" not in word)
    return code in _NO_SUCH_MAILBOX and not _BLAMES_THE_SITE.search(words)
