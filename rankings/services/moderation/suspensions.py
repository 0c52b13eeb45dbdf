"""Staff suspend authors and accounts, and lift their suspensions."""

from itertools import groupby
from typing import cast

from django.db import transaction
from django.db.models import QuerySet

from rankings.models import Notice, Reply, Suspension
from rankings.models.reply import ReplyQuerySet
from rankings.models.review import ReviewQuerySet
from rankings.queries.moderation.queue import suspensions_seen_by
from rankings.services.moderation.decisions import describe_review, reason_label
from rankings.services.moderation.notices import send_notices, tell_superusers
from rankings.services.moderation.replies import describe_reply
from rankings.services.moderation.screening import begin_batches
from rankings.services.moderation.suspension_steps import (
    covered,
    impose,
    lift,
    named_in,
    update_locks,
)
from rankings.services.people.holding import hold_to_suspend
from rankings.services.representatives.conflicts import check_impartial
from rankings.services.site.staff_log import log_action, log_actions
from reviewsite.accounts.models import User
from reviewsite.refusals import NotAllowed


@transaction.atomic
def suspend_authors(*, reviews: ReviewQuerySet, reason: str, by: User) -> int:
    """Suspend whoever wrote these. Returns how many reviews, not authors: two may share one."""
    label = reason_label(reason)
    hold_to_suspend(reviews.values("user"))
    count = 0
    for batch in begin_batches(reviews.filter(user__isnull=False), by=by):
        rows = batch.order_by("pk").values_list(
            *("pk", "anonymous", "user", "user__is_staff"),
            *("entity__name", "screening__for_superusers"),
        )
        suspensions = [
            Suspension(
                user_id=author,
                is_named=not is_anonymous,
                review_id=pk,
                about=describe_review(pk, entity_name),
                reason=reason,
                # A refusal would show that staff wrote it. Their account stays open instead.
                locks_account=not (is_anonymous and is_staff),
                for_superusers=bool(is_private),
            )
            for pk, is_anonymous, author, is_staff, entity_name, is_private in rows
            if is_anonymous or _may_suspend(User(pk=author, is_staff=is_staff), by)
        ]
        _suspend(suspensions, by=by, label=label)
        count += len(suspensions)
    if count:
        tell_superusers(Notice.Kind.AUTHOR_SUSPENDED)
    return count


@transaction.atomic
def suspend_repliers(*, replies: ReplyQuerySet, reason: str, by: User) -> int:
    """Suspend, by name, whoever last wrote these. Returns how many replies."""
    label = reason_label(reason)
    hold_to_suspend(replies.values("user"))
    suspensions = []
    for reply in replies.posted().select_related("user", "review__entity").order_by("pk"):
        author = cast(User, reply.user)
        if _may_suspend(author, by):
            about = describe_reply(reply.pk, reply.review_id, reply.review.entity.name)
            suspensions.append(Suspension(user=author, is_named=True, about=about, reason=reason))
    if suspensions:
        _suspend(suspensions, by=by, label=label)
        tell_superusers(Notice.Kind.AUTHOR_SUSPENDED)
    return len(suspensions)


@transaction.atomic
def lift_suspensions(*, suspensions: QuerySet[Suspension], by: User) -> int:
    """Returns how many. An account can sign in again once it has none left."""
    hold_to_suspend(suspensions.values("user"))
    chosen = list(suspensions_seen_by(by).filter(pk__in=suspensions).order_by("pk"))
    for suspension in chosen:
        if suspension.is_named and not _may_suspend(suspension.user, by):
            raise NotAllowed("Only a superuser can reinstate staff.")
        _check_impartial([suspension], by)
        _log([suspension], by=by, action="Lifted the suspension of")
        lift(suspension)
        kind = Notice.Kind.REINSTATED if update_locks([suspension.user_id]) else Notice.Kind.LIFTED
        send_notices([Notice(user=suspension.user, kind=kind)])
    return len(chosen)


@transaction.atomic
def suspend_account(*, user: User, reason: str, by: User) -> bool:
    """A superuser's suspension, which moderators do not see. False if the account has one."""
    label = reason_label(reason)
    if not _may_suspend(user, by):
        raise NotAllowed("Only a superuser can suspend staff, and nobody can suspend themselves.")
    hold_to_suspend(User.objects.filter(pk=user.pk))
    if user.suspensions.filter(is_named=True, for_superusers=True).exists():
        return False
    impose([Suspension(user=user, is_named=True, reason=reason, for_superusers=True)])
    log_action(by=by, action="Suspended an account", target=user, reason=label)
    return True


@transaction.atomic
def reinstate_account(*, user: User, by: User) -> bool:
    """A superuser lets it sign in, and its signed reviews return. False if it was not suspended.

    A suspension over an anonymous review stays listed, and that review hidden. If they went at
    the same moment, moderators would know whose they were.
    """
    if not _may_suspend(user, by):
        raise NotAllowed("Only a superuser can reinstate staff.")
    hold_to_suspend(User.objects.filter(pk=user.pk))
    for suspension in user.suspensions.filter(is_named=True):
        lift(suspension)
    user.suspensions.update(locks_account=False)
    if not update_locks([user.pk]):
        return False
    send_notices([Notice(user=user, kind=Notice.Kind.REINSTATED)])
    log_action(by=by, action="Reinstated an account", target=user)
    return True


def _suspend(suspensions: list[Suspension], *, by: User, label: str) -> None:
    _check_impartial(suspensions, by)
    impose(suspensions)
    _log(suspensions, by=by, action="Suspended", reason=label)


def _check_impartial(suspensions: list[Suspension], by: User) -> None:
    """One by name covers their replies and signed reviews, so a refusal unmasks nobody."""
    check_impartial(by, covered(suspensions).values("entity"))
    replies = Reply.objects.filter(user__in=named_in(suspensions))
    check_impartial(by, replies.values("review__entity"))


def _may_suspend(user: User, by: User) -> bool:
    return user.pk != by.pk and (by.is_superuser or not user.is_staff)


def _log(suspensions: list[Suspension], *, by: User, action: str, reason: str = "") -> None:
    def wording(suspension: Suspension) -> tuple[str, bool]:
        written = suspension.about.partition(" ")[0].lower()  # "review" or "reply".
        return f"the author of a {written}" if written else "an account", suspension.for_superusers

    for (whom, is_private), alike in groupby(suspensions, wording):
        log_actions(
            by=by,
            action=f"{action} {whom}",
            targets=[each.about or each.user for each in alike],
            reason=reason,
            for_superusers=is_private,
        )
