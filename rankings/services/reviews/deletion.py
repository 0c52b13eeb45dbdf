"""Deleting reviews for good: no import brings them back."""

from django.db import transaction

from rankings.models import Notice, Report, Review, Screening
from rankings.models.review import ReviewQuerySet
from rankings.services.moderation.decisions import log_reviews, reason_label
from rankings.services.moderation.notices import tell_authors, tell_reporters
from rankings.services.moderation.screening import begin_batches, record_screenings
from rankings.services.reviews.tallies import recounting
from rankings.services.reviews.tombstones import remember_deleted_reviews
from reviewsite.accounts.models import User


@transaction.atomic
def delete_reviews(reviews: ReviewQuerySet, *, telling: Notice.Kind | None = None) -> int:
    """Returns how many there were. Unless it is their own doing, say what to tell the authors."""
    deleted = 0
    for batch in begin_batches(reviews):
        if telling:
            tell_authors(batch, telling)
        screened = batch.exclude(status=Review.Status.VISIBLE)
        deleted += _delete(batch, screened=screened, with_entity=telling == Notice.Kind.DELISTED)
    return deleted


@transaction.atomic
def remove_reviews(*, reviews: ReviewQuerySet, reason: str, by: User) -> int:
    """Staff delete reviews. The authors are told why, and their next review here is held."""
    label = reason_label(reason)
    removed = 0
    for batch in begin_batches(reviews, by=by):
        tell_authors(batch, Notice.Kind.REMOVED, reason=reason)
        log_reviews(batch, by=by, action="Deleted a review", reason=label)
        record_screenings(batch, reason=reason)
        removed += _delete(batch, screened=batch)
    return removed


def _delete(batch: ReviewQuerySet, *, screened: ReviewQuerySet, with_entity: bool = False) -> int:
    """Of the `screened` ones, a screening stays behind to meet the author's next review."""
    # A report or a vote that is being saved must land first, to be deleted with its review.
    list(batch.select_for_update().order_by("pk").values_list("pk"))
    screened = screened.filter(user__isnull=False)
    for anonymous in (False, True):
        record_screenings(screened.filter(anonymous=anonymous), hold="", was_anonymous=anonymous)
    Screening.objects.filter(review__in=batch).exclude(review__in=screened).delete()
    tell_reporters(Report.objects.open().under(batch), Notice.Kind.REPORT_MOOT)
    remember_deleted_reviews(batch, with_entity=with_entity)
    with recounting(batch):
        return batch.only("pk").delete()[1].get(Review._meta.label, 0)
