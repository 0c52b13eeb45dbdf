"""What waits for a moderator. Nothing here gives away who wrote an anonymous review."""

from typing import Any

from django.db.models import Avg, Count, Max, Min, Prefetch, QuerySet

from rankings.models import Report, Review, Screening, Suggestion
from rankings.models.review import ReviewQuerySet


def reviews_to_judge() -> ReviewQuerySet:
    """Reported reviews and those held one by one, oldest first."""
    reported = Report.objects.open().values("review")
    held = _held().filter(hold=Screening.Hold.RESUBMITTED).values("review")
    return _in_full(Review.objects.filter(pk__in=reported.union(held))).order_by("pk")


def bursts() -> QuerySet[Any, Any]:
    """One row for each entity with a burst on hold, oldest first."""
    held = _held().filter(hold=Screening.Hold.BURST)
    return (
        held.values("entity", "entity__name")
        .annotate(
            count=Count("review"),
            mean=Avg("review__rating"),
            began=Min("review__written_at"),
            last=Max("review"),
        )
        .order_by("began", "entity")
    )


def burst_reviews(entity_id: int) -> ReviewQuerySet:
    held = _held().filter(hold=Screening.Hold.BURST, entity=entity_id)
    return _in_full(Review.objects.filter(pk__in=held.values("review"))).order_by("pk")


def hidden_reviews() -> ReviewQuerySet:
    """Those that a moderator hid, newest first."""
    hidden = Screening.objects.filter(review__status=Review.Status.HIDDEN, with_account=False)
    return _in_full(Review.objects.filter(pk__in=hidden.values("review"))).order_by("-pk")


def waiting_suggestions() -> QuerySet[Suggestion]:
    return Suggestion.objects.select_related("category").order_by("pk")


def _held() -> QuerySet[Screening]:
    return Screening.objects.exclude(hold="").filter(review__status=Review.Status.HELD)


def _in_full(reviews: ReviewQuerySet) -> ReviewQuerySet:
    reports = Prefetch("reports", Report.objects.open().order_by("pk"), to_attr="open_reports")
    return reviews.select_related("entity", "user", "screening").prefetch_related(reports)
