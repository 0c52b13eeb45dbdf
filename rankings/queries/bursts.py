"""Bursts: reviews of one entity from new accounts, far above its usual rate. Stars play no part."""

from datetime import datetime, timedelta

from django.db import connection
from django.db.models import F

from rankings.models import Review
from rankings.models.review import ReviewQuerySet

NEW_ACCOUNT_AGE = timedelta(days=7)

# A burst is at least this many within that time. The longer window catches a steady trickle.
_FEWEST = {timedelta(days=7): 20, timedelta(days=1): 10}
_TIMES_USUAL = 5
_USUAL_OVER = timedelta(days=90)


def find_burst(entity_id: int, now: datetime) -> ReviewQuerySet | None:
    """The reviews of the burst that the entity is in, if any.

    Held and hidden ones count, so a burst that goes on stays one. Released ones do not.
    """
    if _is_quiet(entity_id, now):
        return None
    reviews = Review.objects.filter(entity_id=entity_id)
    from_new_accounts = reviews.filter(
        written_at__gt=now - max(_FEWEST),
        user__date_joined__gt=F("written_at") - NEW_ACCOUNT_AGE,
    ).exclude(status=Review.Status.VISIBLE, screening__isnull=False)
    dates = list(from_new_accounts.values_list("written_at", flat=True))
    for window, fewest in _FEWEST.items():
        start = now - window
        count = sum(date > start for date in dates)
        if count >= fewest:
            before = reviews.visible().filter(written_at__range=(start - _USUAL_OVER, start))
            if count > _TIMES_USUAL * before.count() * (window / _USUAL_OVER):
                return from_new_accounts.filter(written_at__gt=start)
    return None


def _is_quiet(entity_id: int, now: datetime) -> bool:
    """Too few recent reviews for any burst: the usual answer, without the cost of the ORM."""
    since = connection.ops.adapt_datetimefield_value(now - max(_FEWEST))
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM rankings_review WHERE entity_id = %s AND written_at > %s"
            " LIMIT 1 OFFSET %s",
            [entity_id, since, min(_FEWEST.values()) - 1],
        )
        return cursor.fetchone() is None
