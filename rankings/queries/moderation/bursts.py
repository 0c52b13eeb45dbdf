"""Bursts: reviews of one entity from new accounts, far above its usual rate. Stars play no part."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q

from rankings.models import Flag, Review, Screening
from rankings.models.review import ReviewQuerySet

NEW_ACCOUNT_AGE = timedelta(days=7)

# A burst is at least this many within that time. The longer window catches a steady trickle.
_FEWEST = {timedelta(days=7): 20, timedelta(days=1): 10}
_TIMES_USUAL = 5
_USUAL_OVER = timedelta(days=90)


def from_new_accounts(reviews: ReviewQuerySet) -> ReviewQuerySet:
    """Those whose account was new when it wrote them, unless a moderator has approved them."""
    approved = Flag.objects.filter(review=OuterRef("pk"), approved_rating=OuterRef("rating"))
    return reviews.filter(
        ~Q(Exists(approved), status=Review.Status.VISIBLE),
        user__date_joined__gt=F("written_at") - NEW_ACCOUNT_AGE,
    )


def find_burst(entity_id: int, now: datetime) -> ReviewQuerySet | None:
    """The reviews of the burst that the entity is in, if any.

    Held and hidden ones count, so a burst that goes on stays one. Approved ones do not. Invited
    ones play no part, even in the usual rate, or a drive could have others held, or let through.
    """
    reviews = Review.objects.filter(entity_id=entity_id, drive=None)
    recent = from_new_accounts(reviews.filter(written_at__gt=now - max(_FEWEST)))
    dates = list(recent.values_list("written_at", flat=True))
    for window, fewest in _FEWEST.items():
        start = now - window
        count = sum(date > start for date in dates)
        if count >= fewest:
            before = reviews.visible().filter(written_at__range=(start - _USUAL_OVER, start))
            if count > _TIMES_USUAL * before.count() * (window / _USUAL_OVER):
                return recent.filter(written_at__gt=start)
    return None


def has_burst_on_hold(entity_id: int) -> bool:
    """Until staff decide it, further reviews from new accounts join it."""
    screenings = Screening.objects.filter(entity=entity_id, hold=Screening.Hold.BURST)
    return screenings.filter(review__status=Review.Status.HELD).exists()
