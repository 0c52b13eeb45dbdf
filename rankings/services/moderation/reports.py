"""A reader asks staff to look at a review or a reply."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rankings.models import Reply, Report, Review
from rankings.queries.representatives.representatives import represents
from rankings.services.moderation.decisions import reason_label
from rankings.services.people.holding import begin_posting
from rankings.services.people.who_may_post import check_may_post
from rankings.services.validation import refuse_invalid
from rankings.services.write_lock import wait_for_writers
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
        begin_posting(user)
        # Locked, so that it is not hidden or deleted with this report left open and unanswered.
        current = Review.objects.visible().select_for_update().filter(pk=review.pk).first()
        if current is None:
            raise NotAllowed(_("This review is no longer shown."))
        return _record(current, Report(review=current, reporter=user, reason=reason, note=note))


def report_reply(*, user: User, reply: Reply, reason: str, note: str = "") -> tuple[Report, bool]:
    """Like `report_review`. The author of the review may report it as any reader does."""
    check_may_post(user)
    entity = reply.review.entity
    if represents(user, entity):
        raise NotAllowed(_("You can edit or remove this reply yourself."))
    reason_label(reason)
    spend(Limit.REPORT, user.pk)
    with transaction.atomic():
        begin_posting(user)
        wait_for_writers(entity.category)  # Whoever hides or removes a reply takes this turn too.
        current = Reply.objects.visible().filter(pk=reply.pk).first()
        if current is None:
            raise NotAllowed(_("This reply is no longer shown."))
        return _record(current, Report(reply=current, reporter=user, reason=reason, note=note))


def _record(reported: Review | Reply, new: Report) -> tuple[Report, bool]:
    report = reported.reports.filter(reporter=new.reporter).first()
    if report and not _may_reopen(report, reported):
        return report, False
    report = report or new
    report.reason, report.note, report.outcome = new.reason, new.note, ""
    report.created_at = timezone.now()
    refuse_invalid(report)
    report.save()
    return report, True


def _may_reopen(report: Report, reported: Review | Reply) -> bool:
    if report.outcome in (Report.Outcome.HIDDEN, Report.Outcome.RESTORED):
        return True  # It was hidden, and is back.
    return bool(report.outcome and reported.edited_at and reported.edited_at > report.created_at)
