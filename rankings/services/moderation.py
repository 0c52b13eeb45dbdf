"""A moderator's decisions about reviews. Each is logged, and those it concerns are told."""

from django.db import transaction
from django.db.models import Q

from rankings.models import Flag, Notice, Report, Review
from rankings.models.moderation import Reason
from rankings.models.review import ReviewQuerySet
from rankings.services.audit import log_actions
from rankings.services.flags import record_approvals
from rankings.services.notices import tell_authors, tell_reporters
from rankings.services.screening import begin_batches, set_status
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal


@transaction.atomic
def hide_reviews(*, reviews: ReviewQuerySet, reason: str, by: User | None) -> int:
    """Returns how many were not hidden already."""
    label = reason_label(reason)
    # One that is hidden only with its account would otherwise come back with it.
    undecided = ~Q(status=Review.Status.HIDDEN) | Q(screening__with_account=True)
    hidden = 0
    for batch in begin_batches(reviews.filter(undecided)):
        hidden += set_status(
            batch, Review.Status.HIDDEN, reason=reason, hold="", with_account=False
        )
        tell_authors(batch, Notice.Kind.HIDDEN, reason=reason)
        close_reports(batch, Report.Outcome.HIDDEN)
        log_actions(by=by, action="Hid a review", targets=describe_reviews(batch), reason=label)
    return hidden


@transaction.atomic
def restore_reviews(*, reviews: ReviewQuerySet, by: User | None) -> int:
    """Show held and hidden reviews, but not a suspended account's. Returns how many."""
    unseen = reviews.exclude(status=Review.Status.VISIBLE).exclude(user__is_active=False)
    restored = 0
    for batch in begin_batches(unseen):
        restored += set_status(batch, Review.Status.VISIBLE, reason="", hold="")
        record_approvals(batch)
        tell_authors(batch, Notice.Kind.RESTORED)
        log_actions(by=by, action="Restored a review", targets=describe_reviews(batch))
    return restored


@transaction.atomic
def approve_flagged(*, reviews: ReviewQuerySet, by: User) -> int:
    """Take flagged reviews out of the queue, and leave them up. Returns how many."""
    approved = 0
    for batch in begin_batches(reviews.filter(flag__in=Flag.objects.waiting())):
        record_approvals(batch)
        targets = describe_reviews(batch)
        log_actions(by=by, action="Approved a flagged review", targets=targets)
        approved += len(targets)
    return approved


@transaction.atomic
def dismiss_reports(*, reviews: ReviewQuerySet, by: User) -> int:
    """Leave reported reviews up. Returns how many had an open report."""
    dismissed = 0
    for batch in begin_batches(reviews.filter(reports__outcome="")):
        close_reports(batch, Report.Outcome.KEPT)
        targets = describe_reviews(batch)
        log_actions(by=by, action="Dismissed the reports of a review", targets=targets)
        dismissed += len(targets)
    return dismissed


def close_reports(batch: ReviewQuerySet, outcome: Report.Outcome) -> None:
    upheld = outcome == Report.Outcome.HIDDEN
    tell_reporters(batch, Notice.Kind.REPORT_UPHELD if upheld else Notice.Kind.REPORT_DISMISSED)
    Report.objects.open().filter(review__in=batch).update(outcome=outcome)


def reason_label(reason: str) -> str:
    """The reason in words. One that is not on the list is refused."""
    if reason not in Reason.values:
        raise Refusal("Choose a reason from the list.", field="reason")
    return str(Reason(reason).label)


def describe_reviews(batch: ReviewQuerySet) -> list[str]:
    """For the log: neither who wrote them nor what they say."""
    return [f"Review {pk} of {name}" for pk, name in batch.values_list("pk", "entity__name")]
