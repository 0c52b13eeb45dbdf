"""Mail goes out from a worker, so a slow or broken mail server fails no page, and is retried."""

from smtplib import SMTPException

from django.conf import settings
from django.core.mail import get_connection, send_mail

from rankings.models import Job
from rankings.queries.profile import site_profile
from rankings.services.jobs import enqueue
from reviewsite.accounts.rules import can_send_mail


def queue_mail(*, to: str, subject: str, body: str) -> None:
    if can_send_mail():
        enqueue(Job.Kind.MAIL, to=to, subject=subject, body=body)


def run_mail_job(job: Job) -> str:
    if mail := job.arguments:  # Empty if a worker sent it, and died before it could say so.
        subject = " ".join(f"[{site_profile().name}] {mail['subject']}".split())
        _send(to=mail["to"], subject=subject, body=mail["body"])
        # It may hold a link that resets a password.
        Job.objects.filter(pk=job.pk).update(arguments={})
    return "Sent." if settings.HAS_MAIL_SERVER else "Printed, as no mail server is set."


def drop_mail(addresses: list[str]) -> None:
    """Forget the mail that has not gone out to these addresses."""
    Job.objects.filter(kind=Job.Kind.MAIL, arguments__to__in=addresses).delete()


def _send(*, to: str, subject: str, body: str) -> None:
    with get_connection() as server:
        try:
            send_mail(subject, body, None, [to], connection=server)
        except Exception as error:
            # From here on an error may quote the address, in any spelling, and staff read it.
            codes = [code for code, _ in getattr(error, "recipients", {}).values()]
            code = codes[0] if codes else getattr(error, "smtp_code", "")
            raise SMTPException(f"{type(error).__name__} {code}".strip()) from None
