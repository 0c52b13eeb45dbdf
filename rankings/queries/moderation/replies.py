"""The replies that moderators decide."""

from django.db.models import Prefetch

from rankings.models import Reply, Report, Review
from rankings.models.reply import ReplyQuerySet
from rankings.queries.representatives.representatives import barred_for
from rankings.queries.reviews.answers import ANSWERS
from rankings.queries.reviews.labels import LABELS
from reviewsite.accounts.models import User


def waiting_replies() -> ReplyQuerySet:
    """Reported and held ones."""
    reported = Report.objects.open().values("reply")
    held = Reply.objects.filter(status=Reply.Status.HELD).values("pk")
    return _decidable().filter(pk__in=reported.union(held))


def replies_seen_by(viewer: User) -> ReplyQuerySet:
    return _decidable().exclude(review__entity__in=barred_for(viewer))


def replies_to_judge(viewer: User) -> ReplyQuerySet:
    """The oldest first."""
    return _in_full(replies_seen_by(viewer) & waiting_replies()).order_by("pk")


def shown_replies(viewer: User) -> ReplyQuerySet:
    """Those that the public sees, newest first."""
    return _in_full(replies_seen_by(viewer).visible()).order_by("-written_at", "-pk")


def hidden_replies(viewer: User) -> ReplyQuerySet:
    """Those that were hidden one by one and not by a suspension, newest first."""
    hidden = replies_seen_by(viewer).filter(status=Reply.Status.HIDDEN, with_account=False)
    return _in_full(hidden).order_by("-pk")


def _decidable() -> ReplyQuerySet:
    """A review that is kept from moderators must look deleted, and so must its reply."""
    return Reply.objects.posted().exclude(review__screening__for_superusers=True)


def _in_full(replies: ReplyQuerySet) -> ReplyQuerySet:
    reviews = Prefetch("review", Review.objects.with_authors().select_related("entity"))
    # Nested in that, Django would go on to read each review's drive by itself.
    of_reviews = [
        Prefetch(f"review__{each.prefetch_through}", each.queryset, each.to_attr)
        for each in (ANSWERS, LABELS)
    ]
    reports = Prefetch("reports", Report.objects.open().order_by("pk"), to_attr="open_reports")
    return replies.select_related("user").prefetch_related(reviews, *of_reviews, reports)
