"""Telling people what was decided: on the site, and by mail where there is a mail server."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rankings.models import Entity, Job, Notice, Report
from rankings.models.reply import ReplyQuerySet
from rankings.models.review import ReviewQuerySet
from rankings.services.batches import in_batches
from rankings.services.bulk import insert_selected
from rankings.services.jobs.running import enqueue_many
from reviewsite.accounts.models import User
from reviewsite.compiled import Rows

_unmarked: ContextVar[list[QuerySet[User]] | None] = ContextVar("unmarked", default=None)


@contextmanager
def long_transaction() -> Iterator[None]:
    """Those whom it tells are marked last: a mark locks the account, and so stops its sign-in."""
    batches: list[QuerySet[User]] = []
    token = _unmarked.set(batches)
    try:
        with transaction.atomic():
            yield
            for batch in batches:
                _mark_unread(batch)
    finally:
        _unmarked.reset(token)


def send_notices(notices: Iterable[Notice], *, in_one_mail: bool = False) -> None:
    """Each has its own mail, or the list of jobs would show that two reviews have one author."""
    sent = Notice.objects.bulk_create(notices)
    _alert(User.objects.filter(pk__in={each.user_id for each in sent}), sent, in_one_mail)


def _alert(recipients: QuerySet[User], notices: Iterable[Notice], in_one_mail: bool) -> None:
    """`notices` are read only if there is a mail server."""
    if (later := _unmarked.get()) is None:
        _mark_unread(recipients)
    else:
        later += in_batches(recipients)
    if not settings.HAS_MAIL_SERVER:
        return
    texts = defaultdict(list)
    for notice in notices:
        texts[notice.user_id].append(notice.text)
    link = [settings.SITE_URL + reverse("notices")] if settings.SITE_URL else []
    mails = (
        {"to": address, "subject": _("You have a new notice"), "body": "\n\n".join(mail + link)}
        for pk, address in recipients.values_list("pk", "email")
        for mail in ([texts[pk]] if in_one_mail else [[text] for text in texts[pk]])
    )
    enqueue_many(Job.Kind.MAIL, mails)


def _mark_unread(recipients: QuerySet[User]) -> None:
    """An account that is locked is left until the commit: its holder may be in another category."""
    if connection.features.has_select_for_update and connection.in_atomic_block:
        free = recipients.select_for_update(no_key=True, skip_locked=True).values("pk")
        User.objects.filter(pk__in=free).update(has_unread_notices=True)
        if held := list(recipients.exclude(pk__in=free).values_list("pk", flat=True)):
            later = User.objects.filter(pk__in=held)
            transaction.on_commit(lambda: _mark_unread(later), robust=True)
    else:
        recipients.update(has_unread_notices=True)


def tell_person(
    user_id: int, kind: Notice.Kind, entity: Entity, *, note: str = "", name: str = ""
) -> None:
    """`note` is a reason in staff's own words."""
    name = Truncator(name or entity.name).chars(300)
    send_notices([Notice(user_id=user_id, kind=kind, entity=entity, name=name, note=note)])


def tell_authors(reviews: ReviewQuerySet, kind: Notice.Kind, *, reason: str = "") -> None:
    _tell(reviews.filter(user__isnull=False), "entity", kind, reason)


def tell_repliers(replies: ReplyQuerySet, kind: Notice.Kind, *, reason: str = "") -> None:
    _tell(replies, "review__entity", kind, reason)


def _tell(written: Rows, entity: str, kind: Notice.Kind, reason: str) -> None:
    """`entity` is the path to it from what was written."""
    about = {"user": F("user"), "entity": F(entity), "name": F(f"{entity}__name")}
    if insert_selected(Notice, written, kind=kind, reason=reason, **about):
        notices = (
            Notice(user_id=user, kind=kind, name=name, reason=reason)
            for user, name in written.values_list(about["user"], about["name"]).iterator()
        )
        _alert(User.objects.filter(pk__in=written.values("user")), notices, in_one_mail=False)


def tell_reporters(reports: QuerySet[Report], kind: Notice.Kind) -> None:
    """`kind` is worded for a review. The reporter of a reply gets its counterpart."""
    rows = reports.values_list(
        "reporter",
        "reply",
        Coalesce("review__entity", "reply__review__entity"),
        Coalesce("review__entity__name", "reply__review__entity__name"),
    )
    send_notices(
        (
            Notice(
                user_id=user, kind=f"reply_{kind}" if reply else kind, entity_id=entity, name=name
            )
            for user, reply, entity, name in rows
        ),
        in_one_mail=True,
    )


def tell_superusers(kind: Notice.Kind) -> None:
    superusers = User.objects.filter(is_superuser=True, is_active=True)
    send_notices(Notice(user=user, kind=kind) for user in superusers)


@transaction.atomic
def mark_notices_read(user: User) -> None:
    # The account first: a notice that is being sent has then either arrived, or will set it again.
    User.objects.filter(pk=user.pk).update(has_unread_notices=False)
    user.notices.filter(is_read=False).update(is_read=True)
    user.has_unread_notices = False
