"""Deleting reviews for good: no import brings them back."""

from django.db import transaction

from rankings.models import Notice, Review, Screening
from rankings.models.review import ReviewQuerySet
from rankings.services.audit import log_actions
from rankings.services.imports.traces import remember_deleted_reviews
from rankings.services.moderation import describe_reviews, reason_label
from rankings.services.notices import tell_authors, tell_reporters
from rankings.services.screening import begin_batches, record_screenings
from rankings.services.tallies import recounting
from reviewsite.accounts.models import User


@transaction.atomic
def delete_reviews(reviews: ReviewQuerySet) -> int:
    """Returns how many there were."""
    return sum(_delete(batch, screened=_unseen(batch)) for batch in begin_batches(reviews))


@transaction.atomic
def remove_reviews(*, reviews: ReviewQuerySet, reason: str, by: User) -> int:
    """Staff delete reviews. The authors are told why, and their next review here is held."""
    label = reason_label(reason)
    removed = 0
    for batch in begin_batches(reviews):
        tell_authors(batch, Notice.Kind.REMOVED, reason=reason)
        log_actions(by=by, action="Deleted a review", targets=describe_reviews(batch), reason=label)
        record_screenings(batch, reason=reason)
        removed += _delete(batch, screened=batch)
    return removed


def _unseen(batch: ReviewQuerySet) -> ReviewQuerySet:
    return batch.exclude(status=Review.Status.VISIBLE)


def _delete(batch: ReviewQuerySet, *, screened: ReviewQuerySet) -> int:
    """Of the `screened` ones, a screening stays behind to meet the author's next review."""
    screened = screened.filter(user__isnull=False)
    record_screenings(screened, hold="")
    Screening.objects.filter(review__in=batch).exclude(review__in=screened).delete()
    tell_reporters(batch, Notice.Kind.REPORT_MOOT)
    remember_deleted_reviews(batch)
    with recounting(batch):
        return batch.only("pk").delete()[1].get(Review._meta.label, 0)
