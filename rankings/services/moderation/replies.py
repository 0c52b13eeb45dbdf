"""A moderator's decisions about replies. They follow those about reviews, and move no ranking."""

from collections.abc import Collection

from django.db import transaction

from rankings.models import Claim, Notice, Reply, Report
from rankings.models.reply import ReplyQuerySet
from rankings.services.moderation.decisions import (
    close_reports,
    describe_review,
    reason_label,
    reverse_reports,
)
from rankings.services.moderation.notices import tell_repliers
from rankings.services.representatives.conflicts import check_impartial
from rankings.services.site.staff_log import InCategory, log_actions
from rankings.services.write_lock import take_turns
from reviewsite.accounts.models import User


@transaction.atomic
def hide_replies(*, replies: ReplyQuerySet, reason: str, by: User) -> int:
    """Returns how many were not hidden already."""
    label = reason_label(reason)
    # One that only a suspension hides is included, so that it stays hidden when that is lifted.
    batch = _begin(replies.exclude(status=Reply.Status.HIDDEN, with_account=False), by)
    batch.update(status=Reply.Status.HIDDEN, reason=reason, with_account=False)
    tell_repliers(batch, Notice.Kind.REPLY_HIDDEN, reason=reason)
    close_reports(batch, Report.Outcome.HIDDEN)
    return _log(batch, by=by, action="Hid a reply", reason=label)


@transaction.atomic
def restore_replies(*, replies: ReplyQuerySet, by: User) -> int:
    """Show held and hidden replies. Returns how many."""
    batch = _begin(replies.exclude(status=Reply.Status.VISIBLE), by)
    _show(batch)
    tell_repliers(batch, Notice.Kind.REPLY_RESTORED)
    return _log(batch, by=by, action="Restored a reply")


@transaction.atomic
def dismiss_reply_reports(*, replies: ReplyQuerySet, by: User) -> int:
    """Leave reported replies up. Returns how many had an open report."""
    batch = _begin(replies.filter(reports__outcome=""), by)
    close_reports(batch, Report.Outcome.KEPT)
    return _log(batch, by=by, action="Dismissed the reports of a reply")


def hide_replies_with_accounts(user_ids: Collection[int]) -> None:
    """For a suspension by name. Held ones still wait for a moderator."""
    batch = _begin(Reply.objects.filter(user__in=user_ids, status=Reply.Status.VISIBLE))
    batch.update(status=Reply.Status.HIDDEN, with_account=True)
    close_reports(batch, Report.Outcome.HIDDEN)


def show_replies_with_account(user: User) -> None:
    _show(_begin(Reply.objects.filter(user=user, with_account=True)))


def hold_replies_of(claim: Claim) -> int:
    """For a revocation: only staff know whether these spoke for the entity. Returns how many."""
    replies = Reply.objects.filter(user=claim.user_id, review__entity=claim.entity_id)
    batch = _begin(replies.exclude(status=Reply.Status.HIDDEN, with_account=False))
    return batch.update(status=Reply.Status.HELD, with_account=False)


def describe_reply(pk: int, review_id: int, entity_name: str) -> str:
    return f"Reply {pk} to {describe_review(review_id, entity_name)}"


def _begin(replies: ReplyQuerySet, by: User | None = None) -> ReplyQuerySet:
    """Wait for those being written or reported, and pin these down by id."""
    category = "review__entity__category"
    ids = take_turns(replies.order_by().values_list(category, flat=True).distinct())
    replies = replies.filter(**{f"{category}__in": ids})
    check_impartial(by, replies.values("review__entity"))
    return Reply.objects.filter(pk__in=set(replies.posted().values_list("pk", flat=True)))


def _show(batch: ReplyQuerySet) -> None:
    reverse_reports(batch)
    batch.update(status=Reply.Status.VISIBLE, reason="", with_account=False)


def _log(batch: ReplyQuerySet, *, by: User, action: str, reason: str = "") -> int:
    rows = batch.order_by("pk").values_list(
        "review__entity__category", "pk", "review", "review__entity__name"
    )
    targets = [InCategory(describe_reply(*row[1:]), row[0]) for row in rows]
    log_actions(by=by, action=action, targets=targets, reason=reason)
    return len(rows)
