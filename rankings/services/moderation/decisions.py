"""A moderator's decisions about reviews. Each is logged, and those it concerns are told."""

from django.db import transaction
from django.db.models import Q

from rankings.models import Notice, Report, Review
from rankings.models.moderation import Reason
from rankings.models.reply import ReplyQuerySet
from rankings.models.review import ReviewQuerySet
from rankings.queries.moderation.queue import flagged_reviews
from rankings.services.moderation.campaigns import record_approvals
from rankings.services.moderation.notices import tell_authors, tell_reporters
from rankings.services.moderation.screening import begin_batches, set_status
from rankings.services.site.staff_log import InCategory, log_actions
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal


@transaction.atomic
def hide_reviews(*, reviews: ReviewQuerySet, reason: str, by: User | None) -> int:
    """Returns how many were not hidden already."""
    label = reason_label(reason)
    # One that only a suspension hides is included, so that it stays hidden when that is lifted.
    undecided = ~Q(status=Review.Status.HIDDEN) | Q(screening__with_account=True)
    hidden = 0
    for batch in begin_batches(reviews.filter(undecided), by=by):
        hidden += set_status(
            batch, Review.Status.HIDDEN, reason=reason, hold="", with_account=False
        )
        tell_authors(batch, Notice.Kind.HIDDEN, reason=reason)
        close_reports(batch, Report.Outcome.HIDDEN)
        log_reviews(batch, by=by, action="Hid a review", reason=label)
    return hidden


@transaction.atomic
def restore_reviews(*, reviews: ReviewQuerySet, by: User | None) -> int:
    """Show held and hidden reviews, even a suspended author's. Returns how many."""
    restored = 0
    for batch in begin_batches(reviews.exclude(status=Review.Status.VISIBLE), by=by):
        log_reviews(batch, by=by, action="Restored a review")
        restored += show(batch)
        record_approvals(batch)
        tell_authors(batch, Notice.Kind.RESTORED)
    return restored


@transaction.atomic
def approve_flagged(*, reviews: ReviewQuerySet, by: User) -> int:
    """Take flagged reviews out of the queue, and leave them up. Returns how many."""
    approved = 0
    for batch in begin_batches(reviews.filter(pk__in=flagged_reviews()), by=by):
        record_approvals(batch)
        approved += log_reviews(batch, by=by, action="Approved a flagged review")
    return approved


@transaction.atomic
def dismiss_reports(*, reviews: ReviewQuerySet, by: User) -> int:
    """Leave reported reviews up. Returns how many had an open report."""
    dismissed = 0
    for batch in begin_batches(reviews.filter(reports__outcome=""), by=by):
        close_reports(batch, Report.Outcome.KEPT)
        dismissed += log_reviews(batch, by=by, action="Dismissed the reports of a review")
    return dismissed


def show(batch: ReviewQuerySet) -> int:
    """Make a batch visible, and tell those whose reports had it hidden."""
    reverse_reports(batch)
    return set_status(
        batch, Review.Status.VISIBLE, reason="", hold="", with_account=False, for_superusers=False
    )


def reverse_reports(batch: ReviewQuerySet | ReplyQuerySet) -> None:
    upheld = Report.objects.of(batch).filter(outcome=Report.Outcome.HIDDEN)
    tell_reporters(upheld, Notice.Kind.REPORT_REVERSED)
    upheld.update(outcome=Report.Outcome.RESTORED)


def close_reports(batch: ReviewQuerySet | ReplyQuerySet, outcome: Report.Outcome) -> None:
    upheld = outcome == Report.Outcome.HIDDEN
    reports = Report.objects.open().of(batch)
    tell_reporters(reports, Notice.Kind.REPORT_UPHELD if upheld else Notice.Kind.REPORT_DISMISSED)
    reports.update(outcome=outcome)


def reason_label(reason: str) -> str:
    """The reason in words. One that is not on the list is refused."""
    if reason not in Reason.values:
        raise Refusal("Choose a reason from the list.", field="reason")
    return str(Reason(reason).label)


def log_reviews(batch: ReviewQuerySet, *, by: User | None, action: str, reason: str = "") -> int:
    """Add a line for each, to be read by those who may see the review. Returns how many."""
    rows = batch.order_by("pk").values_list(
        "pk", "entity__name", "entity__category", "screening__for_superusers"
    )
    for secret in (False, True):
        targets = [
            InCategory(describe_review(pk, name), category)
            for pk, name, category, each in rows
            if bool(each) == secret
        ]
        log_actions(by=by, action=action, targets=targets, reason=reason, for_superusers=secret)
    return len(rows)


def describe_review(pk: int, entity_name: str) -> str:
    """Neither who wrote it nor what it says."""
    return f"Review {pk} of {entity_name}"
