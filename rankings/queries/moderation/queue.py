"""What waits for staff. Nothing that a moderator gets here tells who wrote an anonymous review."""

from collections import Counter
from typing import Any

from django.db.models import Avg, Count, Max, Min, Prefetch, Q, QuerySet

from rankings.models import (
    Claim,
    Correction,
    Drive,
    Flag,
    Report,
    Review,
    Screening,
    Suggestion,
    Suspension,
)
from rankings.models.review import ReviewQuerySet
from rankings.queries.moderation.replies import waiting_replies
from rankings.queries.representatives.representatives import barred_for
from rankings.queries.reviews.answers import ANSWERS
from rankings.queries.reviews.labels import LABELS
from reviewsite.accounts.models import User


def reviews_to_judge() -> ReviewQuerySet:
    """Reported reviews and those held one by one, oldest first."""
    reported = Report.objects.open().values("review")
    held = _held_as(Screening.Hold.RESUBMITTED).values("pk")
    return _in_full(Review.objects.filter(pk__in=reported.union(held))).order_by("pk")


def bursts() -> QuerySet[Any, Any]:
    return _grouped(_held_as(Screening.Hold.BURST))


def burst_reviews(entity_id: int) -> ReviewQuerySet:
    return _in_full(_held_as(Screening.Hold.BURST).filter(entity=entity_id)).order_by("pk")


def campaigns() -> QuerySet[Any, Any]:
    labelled = Q(drive__in=Drive.objects.revealed().values("pk"))
    return _grouped(flagged_reviews(), invited=Count("pk", filter=labelled))


def campaign_reviews(entity_id: int) -> ReviewQuerySet:
    return _in_full(flagged_reviews().filter(entity=entity_id)).order_by("pk")


def held_reviews() -> ReviewQuerySet:
    """All that are held for moderators."""
    held = Screening.objects.exclude(hold="").filter(for_superusers=False)
    return Review.objects.filter(pk__in=held.values("review"), status=Review.Status.HELD)


def flagged_reviews() -> ReviewQuerySet:
    """All that wait for a decision. One that was held or hidden meanwhile does not."""
    undecided = Flag.objects.filter(approved_rating=None)
    return Review.objects.visible().filter(pk__in=undecided.values("review"))


def hidden_reviews(viewer: User) -> ReviewQuerySet:
    """Those that were hidden one by one and not by a suspension, newest first."""
    hidden = _about(Screening.objects.filter(with_account=False), Review.Status.HIDDEN)
    return _in_full(reviews_seen_by(viewer).filter(pk__in=hidden)).order_by("-pk")


def referred_reviews() -> ReviewQuerySet:
    """For superusers: suspended authors' other reviews, and held ones kept from moderators."""
    referrals = _about(Suspension.referred.through.objects.all(), Review.Status.VISIBLE)
    held = _about(Screening.objects.filter(for_superusers=True), Review.Status.HELD)
    reviews = Review.objects.filter(pk__in=referrals.union(held))
    return _in_full(reviews).prefetch_related("referrals").order_by("user", "pk")


def reviews_seen_by(viewer: User) -> ReviewQuerySet:
    """All that this member of staff may find, read and decide."""
    if viewer.is_superuser:
        return Review.objects.all()
    secret = Screening.objects.filter(for_superusers=True, review__isnull=False)
    reviews = Review.objects.exclude(pk__in=secret.values("review"))
    return reviews.exclude(entity__in=barred_for(viewer))


def suspensions_seen_by(viewer: User) -> QuerySet[Suspension]:
    """The newest first."""
    suspensions = Suspension.objects.select_related("user").order_by("-pk")
    return suspensions if viewer.is_superuser else suspensions.filter(for_superusers=False)


def waiting_suggestions() -> QuerySet[Suggestion]:
    return Suggestion.objects.select_related("category").order_by("pk")


def _about(rows: QuerySet[Any], status: Review.Status) -> QuerySet[Any, Any]:
    """The ids of their reviews with that status. For a join, SQLite would read every review."""
    return Review.objects.filter(pk__in=rows.values("review"), status=status).values("pk")


def _held_as(hold: Screening.Hold) -> ReviewQuerySet:
    return held_reviews().filter(screening__hold=hold)


def _grouped(reviews: ReviewQuerySet, **more: Count) -> QuerySet[Any, Any]:
    """A row for each entity among these, which is a whole burst or campaign. Oldest first."""
    return (
        reviews.values("entity", "entity__name")
        .annotate(count=Count("pk"), mean=Avg("rating"), began=Min("written_at"), last=Max("pk"))
        .annotate(**more)
        .order_by("began", "entity")
    )


def _in_full(reviews: ReviewQuerySet) -> ReviewQuerySet:
    reports = Prefetch("reports", Report.objects.open().order_by("pk"), to_attr="open_reports")
    reviews = reviews.with_authors().select_related("entity", "screening")
    return reviews.prefetch_related(reports, LABELS, ANSWERS)


def count_backlog() -> dict[str, int]:
    """Each kind of work that there is any of, in words, with its count."""
    reported = Report.objects.open().values("review")
    counts = {
        "Reported reviews": Review.objects.filter(pk__in=reported).count(),
        "Reported and held replies": waiting_replies().count(),
        "Held reviews": held_reviews().count(),
        "Flagged reviews": flagged_reviews().count(),
        "Shared links": Drive.objects.waiting().count(),
        "Suggestions": Suggestion.objects.count(),
        "Claims": Claim.objects.waiting().count(),
        "Corrections": Correction.objects.count(),
    }
    return {kind: count for kind, count in counts.items() if count}


def count_undecided(year: int) -> Counter[int]:
    """By category id: the held and flagged reviews on which that year's edition depends."""
    undecided = (held_reviews() | flagged_reviews()).filter(year__lte=year)
    rows = undecided.exclude(entity__closed_since__lte=year)
    # Given a category, SQLite would read all of its reviews and not only these few.
    return Counter(rows.values_list("entity__category", flat=True))
