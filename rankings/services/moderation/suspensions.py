"""Staff suspend authors and accounts, and lift their suspensions."""

from typing import cast

from django.db import transaction
from django.db.models import QuerySet

from rankings.models import Notice, Suspension
from rankings.models.reply import ReplyQuerySet
from rankings.models.review import ReviewQuerySet
from rankings.queries.moderation.queue import suspensions_seen_by
from rankings.services.moderation.decisions import describe_review, reason_label
from rankings.services.moderation.notices import send_notices, tell_superusers
from rankings.services.moderation.replies import describe_reply
from rankings.services.moderation.screening import begin_batches
from rankings.services.moderation.suspension_steps import covered, impose, lift, update_lock
from rankings.services.people.conflicts import check_impartial
from rankings.services.site.staff_log import log_action, log_actions
from rankings.services.write_lock import stop_writers
from reviewsite.accounts.models import User
from reviewsite.refusals import NotAllowed


@transaction.atomic
def suspend_authors(*, reviews: ReviewQuerySet, reason: str, by: User) -> int:
    """Suspend whoever wrote these. Returns how many reviews, not authors: two may share one."""
    label = reason_label(reason)
    stop_writers()
    count = 0
    for batch in begin_batches(reviews.filter(user__isnull=False), by=by):
        private = set(batch.filter(screening__for_superusers=True).values_list("pk", flat=True))
        for review in batch.select_related("user", "entity").order_by("pk"):
            author = cast(User, review.user)
            if not (review.anonymous or _may_suspend(author, by)):
                continue
            suspension = Suspension(
                user=author,
                is_named=not review.anonymous,
                review=review,
                about=describe_review(review.pk, review.entity.name),
                reason=reason,
                # A refusal would show that staff wrote it. Their account stays open instead.
                locks_account=not (review.anonymous and author.is_staff),
                for_superusers=review.pk in private,
            )
            _suspend(suspension, by=by, label=label)
            count += 1
    if count:
        tell_superusers(Notice.Kind.AUTHOR_SUSPENDED)
    return count


@transaction.atomic
def suspend_repliers(*, replies: ReplyQuerySet, reason: str, by: User) -> int:
    """Suspend, by name, whoever last wrote these. Returns how many replies."""
    label = reason_label(reason)
    stop_writers()
    count = 0
    for reply in replies.posted().select_related("user", "review__entity").order_by("pk"):
        author = cast(User, reply.user)
        if _may_suspend(author, by):
            about = describe_reply(reply.pk, reply.review_id, reply.review.entity.name)
            suspension = Suspension(user=author, is_named=True, about=about, reason=reason)
            _suspend(suspension, by=by, label=label)
            count += 1
    if count:
        tell_superusers(Notice.Kind.AUTHOR_SUSPENDED)
    return count


@transaction.atomic
def lift_suspensions(*, suspensions: QuerySet[Suspension], by: User) -> int:
    """Returns how many. An account can sign in again once it has none left."""
    stop_writers()
    chosen = list(suspensions_seen_by(by).filter(pk__in=suspensions).order_by("pk"))
    for suspension in chosen:
        if suspension.is_named and not _may_suspend(suspension.user, by):
            raise NotAllowed("Only a superuser can reinstate staff.")
        _check_impartial(suspension, by)
        _log(suspension, by=by, action="Lifted the suspension of")
        lift(suspension)
        kind = Notice.Kind.REINSTATED if update_lock(suspension.user) else Notice.Kind.LIFTED
        send_notices([Notice(user=suspension.user, kind=kind)])
    return len(chosen)


@transaction.atomic
def suspend_account(*, user: User, reason: str, by: User) -> bool:
    """A superuser's suspension, which moderators do not see. False if the account has one."""
    label = reason_label(reason)
    if not _may_suspend(user, by):
        raise NotAllowed("Only a superuser can suspend staff, and nobody can suspend themselves.")
    stop_writers()
    if user.suspensions.filter(is_named=True, for_superusers=True).exists():
        return False
    impose(Suspension(user=user, is_named=True, reason=reason, for_superusers=True))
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
    stop_writers()
    for suspension in user.suspensions.filter(is_named=True):
        lift(suspension)
    user.suspensions.update(locks_account=False)
    if not update_lock(user):
        return False
    send_notices([Notice(user=user, kind=Notice.Kind.REINSTATED)])
    log_action(by=by, action="Reinstated an account", target=user)
    return True


def _suspend(suspension: Suspension, *, by: User, label: str) -> None:
    _check_impartial(suspension, by)
    impose(suspension)
    _log(suspension, by=by, action="Suspended", reason=label)


def _check_impartial(suspension: Suspension, by: User) -> None:
    """One by name covers their replies and signed reviews, so a refusal unmasks nobody."""
    check_impartial(by, covered(suspension).values("entity"))
    if suspension.is_named:
        check_impartial(by, suspension.user.replies.values("review__entity"))


def _may_suspend(user: User, by: User) -> bool:
    return user.pk != by.pk and (by.is_superuser or not user.is_staff)


def _log(suspension: Suspension, *, by: User, action: str, reason: str = "") -> None:
    written = suspension.about.partition(" ")[0].lower()  # "review" or "reply".
    log_actions(
        by=by,
        action=f"{action} {f'the author of a {written}' if written else 'an account'}",
        targets=[suspension.about or suspension.user],
        reason=reason,
        for_superusers=suspension.for_superusers,
    )
