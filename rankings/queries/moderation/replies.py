"""The replies that moderators decide."""

from django.db.models import Prefetch

from rankings.models import Reply, Report, Review
from rankings.models.reply import ReplyQuerySet
from rankings.queries.reviews.answers import ANSWERS


def decidable_replies() -> ReplyQuerySet:
    """A review that is kept from moderators must look deleted, and so must its reply."""
    return Reply.objects.posted().exclude(review__screening__for_superusers=True)


def replies_to_judge() -> ReplyQuerySet:
    """Reported and held ones, oldest first."""
    reported = Report.objects.open().values("reply")
    held = Reply.objects.filter(status=Reply.Status.HELD).values("pk")
    return _in_full(decidable_replies().filter(pk__in=reported.union(held))).order_by("pk")


def hidden_replies() -> ReplyQuerySet:
    """Those that were hidden one by one and not by a suspension, newest first."""
    hidden = decidable_replies().filter(status=Reply.Status.HIDDEN, with_account=False)
    return _in_full(hidden).order_by("-pk")


def _in_full(replies: ReplyQuerySet) -> ReplyQuerySet:
    reviews = Review.objects.with_authors().select_related("entity").prefetch_related(ANSWERS)
    reports = Prefetch("reports", Report.objects.open().order_by("pk"), to_attr="open_reports")
    return replies.prefetch_related(Prefetch("review", reviews), reports)
