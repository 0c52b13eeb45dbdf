"""Staff start a drive of personal links, and its addresses are dropped when it is over."""

import secrets
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from rankings.models import Drive, Entity, Job, Letter, Mailing, OptOut
from rankings.models.drive import expiry_after
from rankings.queries.representatives.representatives import open_claim
from rankings.services.catalogue.rereading import reread
from rankings.services.invitations.opt_outs import hash_mailboxes
from rankings.services.jobs.running import enqueue
from rankings.services.site.staff_log import log_action
from rankings.services.write_lock import wait_for_writers
from rankings.tables.addresses import mailbox_of
from reviewsite.accounts.models import User
from reviewsite.ratelimits import Limit, spend
from reviewsite.refusals import NotAllowed, Refusal

FEWEST_ADDRESSES = 20
MOST_ADDRESSES = 10_000
FEWEST_DAYS = 2
MOST_DAYS = 90
_REMIND_WITHIN = timedelta(days=7)


def check_may_send(by: User, entity: Entity) -> None:
    if open_claim(by, entity):
        raise NotAllowed(
            f"You have claimed {entity.name}, so you cannot choose who gets personal links."
            " Ask another member of staff, or ask for a shared link."
        )
    if entity.locked:
        raise Refusal(f"{entity.name} is not taking reviews. Unlock it first.")
    if not settings.HAS_MAIL_SERVER:
        raise Refusal("This site has no mail server. Its owner must set EMAIL_URL first.")
    if not settings.SITE_URL:
        raise Refusal(
            "This site has no address for the links. Its owner must set REVIEWSITE_URL first."
        )


def check_mailing(*, addresses: list[str], last_day: date) -> None:
    count = len(set(map(mailbox_of, addresses)))
    if count < FEWEST_ADDRESSES:
        raise Refusal(
            f"A list needs at least {FEWEST_ADDRESSES} different mailboxes, so that no review can"
            f" be traced to one of them. This one has {count}.",
            field="addresses",
        )
    if count > MOST_ADDRESSES:
        raise Refusal(
            f"The list has {count:,} mailboxes. The limit is {MOST_ADDRESSES:,}, so split it.",
            field="addresses",
        )
    if not FEWEST_DAYS <= (last_day - timezone.localdate()).days <= MOST_DAYS:
        raise Refusal(
            f"Choose a day from {FEWEST_DAYS} to {MOST_DAYS} days ahead.", field="last_day"
        )


def reminder_time(expires_at: datetime) -> datetime:
    now = timezone.now()
    return now + min((expires_at - now) / 2, _REMIND_WITHIN)


@transaction.atomic
def start_mailing(
    *,
    by: User,
    entity: Entity,
    addresses: list[str],
    last_day: date,
    purpose: str,
    message: str = "",
    code: str,
) -> Drive:
    """`code` is a `new_drive_code`. A double click gives the same one twice, and sends once."""
    check_may_send(by, entity)
    check_mailing(addresses=addresses, last_day=last_day)
    expires_at = expiry_after(last_day)
    mailboxes = {mailbox: address for address, mailbox in hash_mailboxes(addresses).items()}
    drive, is_new = Drive.objects.get_or_create(
        code=code,
        defaults={
            "entity": entity,
            "kind": Drive.Kind.PERSONAL,
            "state": Drive.State.OPEN,
            "purpose": purpose,
            "most_uses": len(mailboxes),
            "expires_at": expires_at,
            "asked_by": by,
        },
    )
    if is_new:
        spend(Limit.MAILING, by.pk)
        Mailing.objects.create(drive=drive, message=message, remind_at=reminder_time(expires_at))
        _add_letters(drive, mailboxes)
        # Only now, so that no review waits for a long list. A merge is done once this returns.
        wait_for_writers(entity.category)
        drive.entity = reread(entity)
        check_may_send(by, drive.entity)
        drive.save(update_fields=["entity"])
        action = f"Sent personal invitations to {len(mailboxes):,} addresses"
        log_action(by=by, action=action, target=drive, reason=purpose)
        enqueue(Job.Kind.LETTERS)
    return drive


def drop_finished_letters() -> None:
    finished = Letter.objects.exclude(drive__in=Drive.objects.running())
    if finished.exists():
        with transaction.atomic():
            # This waits for a worker that is adding a token, and stops it from adding more.
            finished.drop_addresses(due_at=None)
            finished.only("pk").delete()


def _add_letters(drive: Drive, mailboxes: dict[str, str]) -> None:
    """Shuffled, or a used letter's id would give its line in the sender's list."""
    opted_out = OptOut.objects.in_bulk(mailboxes)
    letters = [
        Letter(drive=drive, due_at=drive.created_at)
        if mailbox in opted_out
        else Letter(drive=drive, due_at=drive.created_at, address=address, mailbox=mailbox)
        for mailbox, address in mailboxes.items()
    ]
    secrets.SystemRandom().shuffle(letters)
    Letter.objects.bulk_create(letters, batch_size=1000)
