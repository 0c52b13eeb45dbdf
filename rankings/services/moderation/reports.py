"""A reader asks staff to look at a review."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rankings.models import Report, Review
from rankings.services.moderation.decisions import reason_label
from rankings.services.people.who_may_post import check_may_post
from rankings.services.validation import refuse_invalid
from reviewsite.accounts.models import User
from reviewsite.ratelimits import Limit, spend
from reviewsite.refusals import NotAllowed


def report_review(
    *, user: User, review: Review, reason: str, note: str = ""
) -> tuple[Report, bool]:
    """Also says whether the report is new. A repeat is not, unless the review has changed."""
    check_may_post(user)
    if review.user_id == user.pk:
        raise NotAllowed(_("This is your own review. You can edit or delete it."))
    reason_label(reason)
    spend(Limit.REPORT, user.pk)
    with transaction.atomic():
        # Locked, so that it is not hidden or deleted with this report left open and unanswered.
        current = Review.objects.visible().select_for_update().filter(pk=review.pk).first()
        if current is None:
            raise NotAllowed(_("This review is no longer shown."))
        report = current.reports.filter(reporter=user).first()
        if report and not _may_reopen(report, current):
            return report, False
        report = report or Report(review=current, reporter=user)
        report.reason, report.note, report.outcome = reason, note, ""
        report.created_at = timezone.now()
        refuse_invalid(report)
        report.save()
    return report, True


def _may_reopen(report: Report, review: Review) -> bool:
    if report.outcome in (Report.Outcome.HIDDEN, Report.Outcome.RESTORED):
        return True  # It was hidden, and is back.
    return bool(report.outcome and review.edited_at and review.edited_at > report.created_at)
